// Crashes: the queue has room for 26,000 cells, and a dungeon can have 27,000.
#include <cstdio>
#include <cstring>
#include <utility>
#include <vector>

const int kRow = 32, kLevel = kRow * kRow, kCells = kLevel * kRow;
const int kMoves[6] = {1, -1, kRow, -kRow, kLevel, -kLevel};
char cells[kCells];

bool is_open(int cell) { return cells[cell] == '.' || cells[cell] == 'E'; }

int escape(int start) {
    static std::vector<std::pair<int, int>> queue(26000);
    queue[0] = {start, 0};
    for (int head = 0, tail = 1; head < tail; head++)
        for (int move : kMoves) {
            const int next = queue[head].first + move, minutes = queue[head].second + 1;
            if (cells[next] == 'E') return minutes;
            if (!is_open(next)) continue;
            cells[next] = '#';
            queue.at(tail++) = {next, minutes};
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
