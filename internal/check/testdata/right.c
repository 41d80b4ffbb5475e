#include <stdio.h>
#include <string.h>
#define SLOTS 30000
struct cell { int z, y, x; } queue[SLOTS], start;
char grid[31][31][32];
int minutes[31][31][31], L, R, C, head, tail;
int dz[] = {1, -1, 0, 0, 0, 0}, dy[] = {0, 0, 1, -1, 0, 0}, dx[] = {0, 0, 0, 0, 1, -1};
int escape(void) {
    memset(minutes, -1, sizeof(minutes));
    head = tail = 0;
    minutes[start.z][start.y][start.x] = 0;
    queue[tail++] = start;
    while (head < tail) {
        struct cell at = queue[head++];
        if (grid[at.z][at.y][at.x] == 'E') return minutes[at.z][at.y][at.x];
        for (int i = 0; i < 6; i++) {
            int z = at.z + dz[i], y = at.y + dy[i], x = at.x + dx[i];
            if (z < 0 || y < 0 || x < 0 || z >= L || y >= R || x >= C) continue;
            if (grid[z][y][x] == '#' || minutes[z][y][x] != -1) continue;
            minutes[z][y][x] = minutes[at.z][at.y][at.x] + 1;
            queue[tail++] = (struct cell){z, y, x};
        }
    }
    return -1;
}
int main(void) {
    while (scanf("%d %d %d", &L, &R, &C) == 3 && L) {
        for (int z = 0; z < L; z++)
            for (int y = 0; y < R; y++)
                for (int x = 0; x < C; x++) {
                    scanf(" %c", &grid[z][y][x]);
                    if (grid[z][y][x] == 'S') start = (struct cell){z, y, x};
                }
        int answer = escape();
        if (answer < 0) puts("Trapped!");
        else printf("Escaped in %d minute(s).\n", answer);
    }
    return 0;
}
