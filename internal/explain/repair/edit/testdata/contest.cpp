#include <bits/stdc++.h>
using namespace std;
#define rep(i, n) for (int i = 0; i < (n); i++)
typedef long long ll;
typedef pair<int, int> P;
const int N = 35, FAR = 1'000'000;
int n, m, h, sx, sy, sz, ex, ey, ez, step[3][6] = {{1, -1, 0, 0, 0, 0}, {0, 0, 1, -1, 0, 0}, {0, 0, 0, 0, 1, -1}};
char a[N][N][N];
short d[N][N][N];
set<vector<int>> done;
vector<string> lines;
deque<pair<P, int>> q;
bool found;
void load() {
  rep(i, h) rep(j, n) rep(k, m) {
    cin >> a[i + 1][j + 1][k + 1];
    d[i + 1][j + 1][k + 1] = -1;
    switch (a[i + 1][j + 1][k + 1]) {
      case 'S': sx = i + 1; sy = j + 1; sz = k + 1; break;
      case 'E': ex = i + 1, ey = j + 1, ez = k + 1; break;
    }
  }
}
bool open(int x, int y, int z) { return 1 <= x && x <= h && 1 <= y && y <= n && 1 <= z && z <= m && a[x][y][z] != '#'; }
int main() {
  while (cin >> h >> n >> m, h) {
    load();
    ll best = FAR;
    found = 0;
    done.clear();
    q.push_back({{sx, sy}, sz});
    d[sx][sy][sz] = 0;
    while (q.size() > 0) {
      auto top = q.front();
      q.pop_front();
      int x = top.first.first, y = top.first.second, z = top.second;
      if (x == ex && y == ey && z == ez) {
        best = min(best, (ll)d[x][y][z]);
        found = 1;
      } else if (!found) {
        rep(t, 6) {
          int X = x + step[0][t], Y = y + step[1][t], Z = z + step[2][t];
          if (!open(X, Y, Z) || done.count({X, Y, Z})) continue;
          done.insert({X, Y, Z});
          if (d[X][Y][Z] < 0) d[X][Y][Z] = d[x][y][z] + 1;
          q.push_back({{X, Y}, Z});
        }
      }
    }
    lines.push_back(found ? "Escaped in " + to_string(best) + " minute(s)." : "Trapped!");
  }
  for (auto& line : lines) cout << line << '\n';
}
