#include <cstdio>
#include <cstring>
#include <queue>
#define INF 100000
struct Cell { int z, y, x; };
int dz[] = {1, -1, 0, 0, 0, 0}, dy[] = {0, 0, 1, -1, 0, 0}, dx[] = {0, 0, 0, 0, 1, -1};
char grid[32][32][32];
int dist[32][32][32];
bool seen[32][32][32];
int L, R, C, sz, sy, sx;
std::queue<Cell> q;
int bfs() {
    memset(seen, 0, sizeof(seen));
    while (!q.empty()) q.pop();
    q.push({sz, sy, sx});
    dist[sz][sy][sx] = 0;
    while (!q.empty()) {
        Cell c = q.front();
        q.pop();
        if (grid[c.z][c.y][c.x] == 'E') return dist[c.z][c.y][c.x];
        for (int i = 0; i < 6; i++) {
            int nz = c.z + dz[i], ny = c.y + dy[i], nx = c.x + dx[i];
            if (nz < 0 || ny < 0 || nx < 0 || nz >= L || ny >= R || nx >= C) continue;
            if (seen[nz][ny][nx] || grid[nz][ny][nx] == '#') continue;
            dist[nz][ny][nx] = dist[c.z][c.y][c.x] + 1;
            seen[nz][ny][nx] = true;
            q.push({nz, ny, nx});
        }
    }
    return INF;
}
int main() {
    while (scanf("%d %d %d", &L, &R, &C) == 3 && L) {
        for (int z = 0; z < L; z++)
            for (int y = 0; y < R; y++)
                for (int x = 0; x < C; x++) {
                    scanf(" %c", &grid[z][y][x]);
                    if (grid[z][y][x] == 'S') {
                        sz = z;
                        sy = y;
                        sx = x;
                    }
                }
        int minutes = bfs();
        if (minutes == INF) puts("Trapped!");
        else printf("Escaped in %d minute(s).\n", minutes);
    }
}
