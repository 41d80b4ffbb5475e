#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <queue>
char g[32][32][32];
int d[32][32][32], L, R, C;
const int M[6][3] = {{1,0,0},{-1,0,0},{0,1,0},{0,-1,0},{0,0,1},{0,0,-1}};
struct P { int l, r, c; };
void solve() {
    std::queue<P> q;
    for (int l = 0; l < L; l++) for (int r = 0; r < R; r++) {
        scanf("%s", g[l][r]);
        for (int c = 0; c < C; c++) {
            d[l][r][c] = -1;
            if (g[l][r][c] == 'S') { P s = {l, r, c}; q.push(s); d[l][r][c] = 0; }
        }
    }
    while (!q.empty()) {
        P p = q.front(); q.pop();
        if (g[p.l][p.r][p.c] == 'E') { printf("Escaped in %d minute(s).\n", d[p.l][p.r][p.c]); return; }
        for (int k = 0; k < 6; k++) {
            P n = {p.l + M[k][0], p.r + M[k][1], p.c + M[k][2]};
            if (n.l < 0 || n.r < 0 || n.c < 0 || n.l >= L || n.r >= R || n.c >= C) continue;
            if (g[n.l][n.r][n.c] == '#') continue;
            d[n.l][n.r][n.c] = d[p.l][p.r][p.c] + 1;
            q.push(n);
        }
    }
    printf("Trapped!\n");
}
int main() {
    while (scanf("%d %d %d", &L, &R, &C)==3 && L) solve();
    return 0;
}
