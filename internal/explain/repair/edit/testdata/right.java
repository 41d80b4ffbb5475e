import java.util.*;

public class Main {
    static class Cell {
        int z, y, x, time;
        Cell(int z, int y, int x, int time) { this.z = z; this.y = y; this.x = x; this.time = time; }
    }
    static int[] dz = {1, -1, 0, 0, 0, 0}, dy = {0, 0, 1, -1, 0, 0}, dx = {0, 0, 0, 0, 1, -1};
    static int L, R, C;
    static char[][][] grid = new char[32][32][32];
    static boolean[][][] seen;
    static Deque<Cell> q = new ArrayDeque<>();

    static void search() {
        int time = 0;
        while (!q.isEmpty()) {
            Cell c = q.poll();
            time = c.time;
            if (grid[c.z][c.y][c.x] == 'E') {
                System.out.println("Escaped in " + time + " minute(s).");
                return;
            }
            for (int i = 0; i < 6; i++) {
                int nz = c.z + dz[i], ny = c.y + dy[i], nx = c.x + dx[i];
                if (nz < 0 || ny < 0 || nx < 0 || nz >= L || ny >= R || nx >= C || seen[nz][ny][nx]) continue;
                if (grid[nz][ny][nx] == '#') continue;
                seen[nz][ny][nx] = true;
                q.add(new Cell(nz, ny, nx, time + 1));
            }
        }
        System.out.println("Trapped!");
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        while ((L = in.nextInt()) > 0) {
            R = in.nextInt();
            C = in.nextInt();
            seen = new boolean[L][R][C];
            q.clear();
            for (int z = 0; z < L; z++)
                for (int y = 0; y < R; y++) {
                    String row = in.next();
                    row.getChars(0, C, grid[z][y], 0);
                    if (row.contains("S")) q.add(new Cell(z, y, row.indexOf('S'), 0));
                }
            search();
        }
    }
}
