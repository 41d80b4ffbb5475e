#include <iostream>
#include <queue>
using namespace std;
int n, m, maze[102][102], steps[102][102];
int dy[] = {1, -1, 0, 0}, dx[] = {0, 0, 1, -1};
int main()
{
	cin >> n >> m;
	for (int i = 0; i < n; i++)
		for (int j = 0; j < m; j++)
			cin >> maze[i][j];
	queue<pair<int, int>> q;
	q.push({0, 0});
	steps[0][0] = 1;
	while (!q.empty())
	{
		int y = q.front().first, x = q.front().second;
		q.pop();
		for (int k = 0; k < 4; k++)
		{
			int ny = y + dy[k], nx = x + dx[k];
			if (ny < 0 || nx < 0 || ny >= n || nx >= m) continue;
			if (steps[ny][nx] != 0 || maze[ny][nx] == 1) continue;
			steps[ny][nx] = steps[y][x] + 1;
			q.push({ny, nx});
		}
	}
	cout << steps[n - 1][m - 1] - 1 << "\n";
}
