#include <cassert>
#include <cstdio>
#include <cstring>
#include <queue>

struct Node { int r, c, cells; };
char grid[45][45];
bool seen[45][45];
int moves[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

int main() {
    int R, C;
    assert(scanf("%d %d", &R, &C) == 2 && R >= 1 && R <= 40 && C >= 1 && C <= 40);
    for (int i = 1; i <= R; i++) {
        assert(getchar() == '\n' && scanf("%43[.#]", grid[i] + 1) == 1 && (int)strlen(grid[i] + 1) == C);
    }
    assert(getchar() == '\n' && getchar() == EOF && grid[1][1] == '.' && grid[R][C] == '.');

    std::queue<Node> q;
    q.push({1, 1, 1});
    seen[1][1] = true;
    while (true) {
        assert(!q.empty());
        Node now = q.front();
        q.pop();
        if (now.r == R && now.c == C) {
            printf("%d\n", now.cells);
            return 0;
        }
        for (int k = 0; k < 4; k++) {
            int r = now.r + moves[k][0], c = now.c + moves[k][1];
            if (r < 1 || r > R || c < 1 || c > C) continue;
            if (seen[r][c] || grid[r][c] == '#') continue;
            seen[r][c] = true;
            q.push({r, c, now.cells + 1});
        }
    }
}
