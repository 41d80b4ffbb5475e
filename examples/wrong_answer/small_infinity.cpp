// Wrong: 10,000 stands for "not reached", and a route can be longer than that.
#include <cstdio>
#include <cstring>
#include <queue>
#include <vector>

const int kRow = 32, kLevel = kRow * kRow, kCells = kLevel * kRow;
const int kMoves[6] = {1, -1, kRow, -kRow, kLevel, -kLevel};
char cells[kCells];

bool is_open(int cell) { return cells[cell] == '.' || cells[cell] == 'E'; }

int escape(int start) {
    const int kInfinity = 10000;
    std::vector<int> minutes(kCells, kInfinity);
    std::queue<int> queue;
    minutes[start] = 0;
    for (queue.push(start); !queue.empty(); queue.pop()) {
        const int cell = queue.front();
        if (cells[cell] == 'E') return minutes[cell];
        for (int move : kMoves)
            if (is_open(cell + move) && minutes[cell] + 1 < minutes[cell + move]) {
                minutes[cell + move] = minutes[cell] + 1;
                queue.push(cell + move);
            }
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
