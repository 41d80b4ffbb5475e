import java.util.ArrayDeque;
import java.util.Scanner;

/** Breadth-first search on a flat grid inside a shell of rock. */
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        for (int levels = in.nextInt(); levels > 0; levels = in.nextInt()) {
            int rows = in.nextInt(), columns = in.nextInt();
            int width = columns + 2, area = width * (rows + 2);
            char[] cells = new char[area * (levels + 2)];
            for (int level = 1; level <= levels; level++) {
                for (int row = 1; row <= rows; row++) {
                    in.next().getChars(0, columns, cells, level * area + row * width + 1);
                }
            }
            int minutes = escape(cells, new int[] {1, -1, width, -width, area, -area});
            out.append(minutes < 0 ? "Trapped!\n" : "Escaped in " + minutes + " minute(s).\n");
        }
        System.out.print(out);
    }

    private static int escape(char[] cells, int[] moves) {
        int[] minutes = new int[cells.length];
        ArrayDeque<Integer> queue = new ArrayDeque<>();
        for (queue.add(new String(cells).indexOf('S')); !queue.isEmpty(); ) {
            int cell = queue.remove();
            for (int move : moves) {
                if (cells[cell + move] == 'E') return minutes[cell] + 1;
                if (cells[cell + move] != '.') continue;
                cells[cell + move] = '#';
                minutes[cell + move] = minutes[cell] + 1;
                queue.add(cell + move);
            }
        }
        return -1;
    }
}
