import java.util.Scanner;

/** One depth-first search over the slots in row-major order, keeping the best count. */
public class Backtrack {
    static int lines, rows, best = 4;
    static boolean[][] rung;

    static boolean solved() {
        for (int start = 1; start <= lines; start++) {
            int line = start;
            for (boolean[] row : rung) {
                if (row[line]) line++;
                else if (row[line - 1]) line--;
            }
            if (line != start) return false;
        }
        return true;
    }

    static void search(int firstSlot, int added) {
        if (solved()) {
            best = added;
            return;
        }
        for (int slot = firstSlot; slot < rows * (lines - 1) && added + 1 < best; slot++) {
            boolean[] row = rung[slot / (lines - 1)];
            int gap = slot % (lines - 1) + 1;
            if (row[gap - 1] || row[gap] || row[gap + 1]) continue;
            row[gap] = true;
            search(slot + 1, added + 1);
            row[gap] = false;
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        lines = in.nextInt();
        int count = in.nextInt();
        rows = in.nextInt();
        rung = new boolean[rows][lines + 1];
        while (count-- > 0) rung[in.nextInt() - 1][in.nextInt()] = true;
        search(0, 0);
        System.out.println(best > 3 ? -1 : best);
    }
}
