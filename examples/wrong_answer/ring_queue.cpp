// Wrong: the ring queue has 4,096 slots. Random tests never fill it.
#include <cstdio>
#include <cstring>

const int kRow = 32, kLevel = kRow * kRow, kCells = kLevel * kRow;
const int kMoves[6] = {1, -1, kRow, -kRow, kLevel, -kLevel};
char cells[kCells];

bool is_open(int cell) { return cells[cell] == '.' || cells[cell] == 'E'; }

int escape(int start) {
    const int kSlots = 4096;
    static int queue[kSlots], minutes[kCells];
    int head = 0, tail = 1;
    queue[0] = start;
    for (minutes[start] = 0; head != tail; head = (head + 1) % kSlots) {
        const int cell = queue[head];
        if (cells[cell] == 'e') return minutes[cell];
        for (int move : kMoves) {
            if (!is_open(cell + move)) continue;
            cells[cell + move] = cells[cell + move] == 'E' ? 'e' : '#';
            minutes[cell + move] = minutes[cell] + 1;
            queue[tail] = cell + move;
            tail = (tail + 1) % kSlots;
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
