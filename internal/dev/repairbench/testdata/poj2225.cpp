#include <cassert>
#include <cstring>
#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct Point { int x, y, z; };
int n, steps[12][12][12];
string space[12][12];
int dx[6] = {1, -1, 0, 0, 0, 0}, dy[6] = {0, 0, 1, -1, 0, 0}, dz[6] = {0, 0, 0, 0, 1, -1};

Point readPoint() {
    Point p;
    assert(cin >> p.x >> p.y >> p.z);
    assert(min(p.x, min(p.y, p.z)) >= 0 && max(p.y, p.z) < n && space[p.z][p.y].at(p.x) == 'O');
    return p;
}

int main() {
    string word;
    int cases = 0;
    while (cin >> word) {
        assert(word == "START" && cin >> n && n >= 1 && n <= 10 && ++cases <= 100);
        for (int z = 0; z < n; z++) {
            for (int y = 0; y < n; y++) {
                assert(cin >> space[z][y] && (int)space[z][y].size() == n && space[z][y].find_first_not_of("OX") == string::npos);
            }
        }
        Point from = readPoint(), to = readPoint();
        assert(cin >> word && word == "END");

        memset(steps, -1, sizeof steps);
        queue<Point> q;
        q.push(from);
        steps[from.z][from.y][from.x] = 0;
        while (!q.empty()) {
            Point p = q.front();
            q.pop();
            for (int k = 0; k < 6; k++) {
                int x = p.x + dx[k], y = p.y + dy[k], z = p.z + dz[k];
                if (x < 0 || x >= n || y < 0 || y >= n || z < 0 || z >= n) continue;
                if (space[z][y][x] == 'X' || steps[z][y][x] != -1) continue;
                steps[z][y][x] = steps[p.z][p.y][p.x] + 1;
                q.push({x, y, z});
            }
        }
        if (steps[to.z][to.y][to.x] == -1) cout << "NO ROUTE" << endl;
        else cout << n << " " << steps[to.z][to.y][to.x] << endl;
    }
    assert(cases > 0);
}
