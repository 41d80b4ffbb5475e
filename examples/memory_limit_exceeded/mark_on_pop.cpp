// Runs out of memory: a cell is marked when it leaves the queue, so it is queued once for every shortest route to it.
#include <cstdio>
#include <cstring>
#include <queue>
#include <utility>

const int kRow = 32, kLevel = kRow * kRow, kCells = kLevel * kRow;
const int kMoves[6] = {1, -1, kRow, -kRow, kLevel, -kLevel};
char cells[kCells];

bool is_open(int cell) { return cells[cell] == '.' || cells[cell] == 'E'; }

int escape(int start) {
    std::queue<std::pair<long long, long long>> queue;
    for (queue.push({start, 0}); !queue.empty(); queue.pop()) {
        const int cell = queue.front().first, minutes = queue.front().second;
        if (cells[cell] == 'E') return minutes;
        cells[cell] = '#';
        for (int move : kMoves)
            if (is_open(cell + move)) queue.push({cell + move, minutes + 1});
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
