import java.io.*;
import java.util.*;

public class Main {
    static int[] dr = {-1, 1, 0, 0};
    static int[] dc = {0, 0, -1, 1};

    static void require(boolean holds) {
        if (!holds) throw new IllegalArgumentException("illegal input");
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] sides = in.readLine().split(" ");
        int n = Integer.parseInt(sides[0]), m = Integer.parseInt(sides[1]);
        require(n >= 2 && n <= 100 && m >= 2 && m <= 100);
        String[] map = new String[n];
        for (int r = 0; r < n; r++) {
            map[r] = in.readLine();
            require(map[r].length() == m && map[r].matches("[01]+"));
        }
        require(in.read() == -1 && map[0].startsWith("1") && map[n - 1].endsWith("1"));

        int[][] dist = new int[n][m];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0});
        dist[0][0] = 1;
        while (!queue.isEmpty()) {
            int[] now = queue.poll();
            for (int d = 0; d < 4; d++) {
                int nr = now[0] + dr[d], nc = now[1] + dc[d];
                if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
                if (map[nr].charAt(nc) == '0' || dist[nr][nc] != 0) continue;
                dist[nr][nc] = dist[now[0]][now[1]] + 1;
                queue.add(new int[] {nr, nc});
            }
        }
        require(dist[n - 1][m - 1] > 0);
        System.out.println(dist[n - 1][m - 1]);
    }
}
