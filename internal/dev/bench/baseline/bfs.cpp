// The yardstick for speed: breadth-first search as a fast contest entry has it.
// Rows are copied straight into a grid with a rim of rock, and a cell is marked by
// turning it into rock. It trusts its input: exact format, sides of up to 30.
#include <cstdio>
#include <cstring>

constexpr int kSide = 32, kSheet = kSide * kSide;
static char grid[kSheet * kSide], level[kSheet], buffer[1 << 16];
static unsigned short queue[kSheet * kSide];

static int find(char letter) { return static_cast<char*>(memchr(grid, letter, sizeof grid)) - grid; }

static int search() {
    const int exit = find('E');
    int head = 0, tail = 0;
    grid[queue[tail++] = find('S')] = '#';
    for (int minutes = 1; head < tail; minutes++) {
        for (const int end = tail; head < end; head++) {
            const int cell = queue[head];
            const auto visit = [&](int next) {
                if (grid[next] != '#') grid[queue[tail++] = next] = '#';
            };
            visit(cell - 1), visit(cell + 1), visit(cell - kSide), visit(cell + kSide), visit(cell - kSheet), visit(cell + kSheet);
        }
        if (grid[exit] == '#') return minutes;
    }
    return -1;
}

int main() {
    setvbuf(stdin, buffer, _IOFBF, sizeof buffer);
    for (int levels, rows, cols; scanf("%d %d %d", &levels, &rows, &cols) == 3 && levels > 0;) {
        memset(grid, '#', sizeof grid);
        for (int z = 1; z <= levels; z++) {
            // The newline before the rows comes first, so each row starts one byte in.
            if (fread(level, rows * (cols + 1) + 1, 1, stdin) != 1) return 1;
            for (int y = 0; y < rows; y++) memcpy(grid + z * kSheet + (y + 1) * kSide + 1, level + 1 + y * (cols + 1), cols);
        }
        const int minutes = search();
        minutes < 0 ? puts("Trapped!") : printf("Escaped in %d minute(s).\n", minutes);
    }
}
