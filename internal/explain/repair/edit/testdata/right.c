#include <stdio.h>
#include <string.h>
#define SIDE 32
typedef long long wide;
typedef struct { int z, y, x; } Cell;
int moves[6][3] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
char grid[SIDE][SIDE][SIDE];
int dist[SIDE][SIDE][SIDE];
Cell queue[100000], start;
int L, R, C, head, tail;
wide best;
int inside(int a, int b, int c) {
    return a >= 0 && b >= 0 && c >= 0 && a < L && b < R && c < C;
}
void search(void) {
    memset(dist, -1, sizeof(dist));
    head = tail = 0;
    dist[start.z][start.y][start.x] = 0;
    queue[tail++] = start;
    while (head < tail) {
        Cell here = queue[head++], next;
        if (grid[here.z][here.y][here.x] == 'E') {
            best = dist[here.z][here.y][here.x];
            break;
        }
        for (int i = 0; i < 6; i++) {
            next.z = here.z + moves[i][0];
            next.y = here.y + moves[i][1];
            next.x = here.x + moves[i][2];
            if (inside(next.z, next.y, next.x) && grid[next.z][next.y][next.x] != '#' && dist[next.z][next.y][next.x] == -1) {
                dist[next.z][next.y][next.x] = dist[here.z][here.y][here.x] + 1;
                queue[tail++] = next;
            }
        }
    }
}
int main(void) {
    while (1) {
        scanf("%d %d %d", &L, &R, &C);
        if (!L) break;
        best = -1;
        for (int i = 0; i < L; i++)
            for (int j = 0; j < R; j++) {
                scanf("%s", grid[i][j]);
                for (int k = 0; k < C; k++)
                    if (grid[i][j][k] == 'S') {
                        start.z = i;
                        start.y = j;
                        start.x = k;
                    }
            }
        search();
        if (best < 0) puts("Trapped!");
        else printf("Escaped in %lld minute(s).\n", best);
    }
    return 0;
}
