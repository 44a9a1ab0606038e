// Fits each card's type to its words, and lays out the copies to print.
const faces = [...document.querySelectorAll(".face")];

for (const face of faces) {
  const overflows = () => face.scrollHeight > face.clientHeight;
  let scale = face.querySelector(".face-text").textContent.length < 120 ? 1.25 : 1.1;
  do {
    face.style.setProperty("--scale", scale);
    scale -= 0.05;
  } while (scale > 0.15 && overflows());
}

document.getElementById("copies")?.addEventListener("input", ({ target }) => {
  const copies = Math.min(Math.max(Math.floor(target.value) || 1, 1), 60);
  const cards = faces.flatMap((face) => Array.from({ length: copies }, () => face.cloneNode(true)));
  const sheets = [];
  for (let first = 0; first < cards.length; first += 9) {
    const sheet = document.createElement("div");
    sheet.className = "sheet";
    sheet.append(...cards.slice(first, first + 9));
    sheets.push(sheet);
  }
  document.getElementById("sheets").replaceChildren(...sheets);
});
