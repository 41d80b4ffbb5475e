#include <cassert>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int dy[4] = {1, -1, 0, 0};
const int dx[4] = {0, 0, 1, -1};

int main() {
    int R, C, sy, sx, gy, gx;
    cin >> R >> C >> sy >> sx >> gy >> gx;
    assert(cin && R <= 50 && C <= 50 && (sy != gy || sx != gx));
    sy--; sx--; gy--; gx--;
    vector<string> c(R);
    for (auto &row : c) {
        cin >> row;
        assert((int)row.size() == C && row.find_first_not_of(".#") == string::npos && row.front() == '#' && row.back() == '#');
    }
    string rest;
    assert(!(cin >> rest) && c.front() == string(C, '#') && c.back() == c.front());
    assert(c.at(sy).at(sx) == '.' && c.at(gy).at(gx) == '.');

    vector<vector<int>> dist(R, vector<int>(C, -1));
    queue<pair<int, int>> q;
    q.push({sy, sx});
    dist[sy][sx] = 0;
    while (!q.empty()) {
        int y = q.front().first, x = q.front().second;
        q.pop();
        for (int k = 0; k < 4; k++) {
            int ny = y + dy[k], nx = x + dx[k];
            if (c[ny][nx] == '#' || dist[ny][nx] != -1) continue;
            dist[ny][nx] = dist[y][x] + 1;
            q.push({ny, nx});
        }
    }
    assert(dist[gy][gx] != -1);
    cout << dist[gy][gx] << endl;
}
