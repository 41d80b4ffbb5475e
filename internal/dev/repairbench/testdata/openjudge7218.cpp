#include <cassert>
#include <cstring>
#include <iostream>
#include <queue>
#include <string>
using namespace std;

int R, C, dist[205][205];
string g[205];
int dr[] = {0, 0, 1, -1}, dc[] = {1, -1, 0, 0};

int bfs(int sr, int sc) {
    memset(dist, -1, sizeof(dist));
    queue<pair<int, int>> q;
    q.push(make_pair(sr, sc));
    dist[sr][sc] = 0;
    while (!q.empty()) {
        pair<int, int> t = q.front();
        q.pop();
        if (g[t.first][t.second] == 'E') return dist[t.first][t.second];
        for (int i = 0; i < 4; i++) {
            int r = t.first + dr[i], c = t.second + dc[i];
            if (r < 0 || r >= R || c < 0 || c >= C) continue;
            if (g[r][c] == '#' || dist[r][c] >= 0) continue;
            dist[r][c] = dist[t.first][t.second] + 1;
            q.push(make_pair(r, c));
        }
    }
    return -1;
}

int main() {
    int T;
    assert(cin >> T && T >= 1 && T <= 10);
    while (T--) {
        assert(cin >> R >> C && R >= 2 && R <= 200 && C >= 2 && C <= 200);
        int sr = 0, sc = 0, starts = 0, exits = 0;
        for (int i = 0; i < R; i++) {
            assert(cin >> g[i] && (int)g[i].size() == C && g[i].find_first_not_of(".#SE") == string::npos);
            for (int j = 0; j < C; j++) {
                if (g[i][j] == 'S') sr = i, sc = j, starts++;
                exits += g[i][j] == 'E';
            }
        }
        assert(starts == 1 && exits == 1);
        int answer = bfs(sr, sc);
        if (answer < 0) cout << "oop!" << endl;
        else cout << answer << endl;
    }
    assert(!(cin >> g[0]));
}
