// Shrinks a wordy card's type until it fits, and lays out the copies to print.
const faces = [...document.querySelectorAll(".face")];

for (const face of faces) {
  for (let scale = 0.95; scale > 0.3 && face.scrollHeight > face.clientHeight; scale -= 0.05) {
    face.style.setProperty("--scale", scale);
  }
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
