// Wrong: depth-first search finds a route, but not the shortest.
#include <cstdio>
#include <cstring>

const int kRow = 32, kLevel = kRow * kRow, kCells = kLevel * kRow;
const int kMoves[6] = {1, -1, kRow, -kRow, kLevel, -kLevel};
char cells[kCells];

bool is_open(int cell) { return cells[cell] == '.' || cells[cell] == 'E'; }

int escape(int cell) {
    if (cells[cell] == 'E') return 0;
    cells[cell] = '#';
    for (int move : kMoves) {
        const int rest = is_open(cell + move) ? escape(cell + move) : -1;
        if (rest >= 0) return rest + 1;
    }
    return -1;
}

int main() {
    int levels, rows, columns;
    while (std::scanf("%d %d %d", &levels, &rows, &columns) == 3 && levels > 0) {
        std::memset(cells, 0, sizeof cells);
        for (int i = 0; i < levels * rows; i++)
            if (std::scanf("%30s", cells + (i / rows + 1) * kLevel + (i % rows + 1) * kRow + 1) != 1) return 1;
        int minutes = escape(static_cast<char *>(std::memchr(cells, 'S', kCells)) - cells);
        if (minutes < 0) std::puts("Trapped!");
        else std::printf("Escaped in %d minute(s).\n", minutes);
    }
}
