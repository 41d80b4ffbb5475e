import sys

while (header := input()) != "0 0 0":
    L, R, C = map(int, header.split(" "))
    rows = {}
    for z in range(L):
        for y in range(R):
            rows[z, y] = input()
        assert input() == ""
    cells = "".join(rows.values())
    assert max(L, R, C) <= 30 and all(len(row) == C for row in rows.values())
    assert cells.count("S") == cells.count("E") == 1 and set(cells) <= set(".#SE")

    unseen = {(z, y, x) for (z, y), row in rows.items() for x in range(C) if row[x] in ".E"}
    layer = [(z, y, row.index("S")) for (z, y), row in rows.items() if "S" in row]
    minutes = 0
    while layer and all(rows[z, y][x] != "E" for z, y, x in layer):
        near = {(z + a, y + b, x + c) for z, y, x in layer for a, b, c in ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))}
        layer = near & unseen
        unseen -= layer
        minutes += 1
    print(f"Escaped in {minutes} minute(s)." if layer else "Trapped!")
assert sys.stdin.read() == ""
