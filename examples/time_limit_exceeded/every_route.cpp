// Too slow: backtracking tries every route that could still beat the best one.
#include <cstdio>
#include <cstring>

const int kRow = 32, kLevel = kRow * kRow, kCells = kLevel * kRow;
const int kMoves[6] = {1, -1, kRow, -kRow, kLevel, -kLevel};
char cells[kCells];

bool is_open(int cell) { return cells[cell] == '.' || cells[cell] == 'E'; }

int best;

void explore(int cell, int minutes) {
    if (minutes >= best) return;
    if (cells[cell] == 'E') {
        best = minutes;
        return;
    }
    cells[cell] = '#';
    for (int move : kMoves)
        if (is_open(cell + move)) explore(cell + move, minutes + 1);
    cells[cell] = '.';
}

int escape(int start) {
    best = kCells;
    explore(start, 0);
    return best < kCells ? best : -1;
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
