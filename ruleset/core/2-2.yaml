format: 1
id: 2-2
title: The Grid
text: |
  The Grid has 16 Locations, named A1 to D4. A Location is vacant if it holds no Dimship, whole or wrecked.
rulings:
  - A Location's name is a letter and a number. The two names given are opposite corners of the Grid, and they decide its size.
reads: ["has {location_count} Locations", "named {first_corner:word} to {last_corner:word}"]
mechanics: |
  ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

  @on("start")
  def lay_out_grid():
      state.setdefault("grid", {})

  def vacant_locations():
      first, last = first_corner.upper(), last_corner.upper()
      letters = ALPHABET[ALPHABET.index(first[0]) : ALPHABET.index(last[0]) + 1]
      numbers = range(int(first[1:]), int(last[1:]) + 1)
      locations = [f"{letter}{number}" for letter in letters for number in numbers]
      return [location for location in locations if location not in state.grid]
examples:
  - name: the corners give the stated number of Locations
    then: len(vacant_locations()) == location_count
