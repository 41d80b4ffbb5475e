#include <assert.h>
#include <stdio.h>
#include <string.h>

int g[110][110], d[110][110], qx[10010], qy[10010];
int dx[4] = {-1, 0, 1, 0}, dy[4] = {0, 1, 0, -1};

int main(void) {
    int n, m, head = 0, tail = 0;
    assert(scanf("%d %d", &n, &m) == 2 && getchar() == '\n');
    assert(n >= 1 && n <= 100 && m >= 1 && m <= 100);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            g[i][j] = getchar() - '0';
            assert((g[i][j] == 0 || g[i][j] == 1) && getchar() == (j + 1 < m ? ' ' : '\n'));
        }
    }
    assert(getchar() == EOF && g[0][0] == 0 && g[n - 1][m - 1] == 0);

    memset(d, -1, sizeof d);
    d[0][0] = 0;
    tail++;
    while (head < tail) {
        int x = qx[head], y = qy[head];
        head++;
        for (int i = 0; i < 4; i++) {
            int a = x + dx[i], b = y + dy[i];
            if (a >= 0 && a < n && b >= 0 && b < m && g[a][b] == 0 && d[a][b] == -1) {
                d[a][b] = d[x][y] + 1;
                qx[tail] = a;
                qy[tail] = b;
                tail++;
            }
        }
    }
    assert(d[n - 1][m - 1] >= 0);
    printf("%d\n", d[n - 1][m - 1]);
    return 0;
}
