import java.util.Arrays;
import java.util.Comparator;
import java.util.Scanner;

/** Keeps or drops each rung in turn, from the top down. */
public class Subsets {
    static int[][] rungs;
    static int[] order, goal;

    static void cross(int[] walkers, int line) {
        int left = walkers[line];
        walkers[line] = walkers[line + 1];
        walkers[line + 1] = left;
    }

    static int fewest(int next) {
        if (next == rungs.length) return Arrays.equals(order, goal) ? 0 : rungs.length + 1;
        int dropped = fewest(next + 1);
        cross(order, rungs[next][0]);
        int kept = 1 + fewest(next + 1);
        cross(order, rungs[next][0]);
        return Math.min(dropped, kept);
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        order = new int[in.nextInt() + 1];
        rungs = new int[in.nextInt()][];
        for (int i = 0; i < rungs.length; i++) rungs[i] = new int[] {in.nextInt(), in.nextInt()};
        Arrays.sort(rungs, Comparator.comparingInt(rung -> rung[1]));
        Arrays.setAll(order, line -> line);
        goal = order.clone();
        for (int[] rung : rungs) cross(goal, rung[0]);
        System.out.println(fewest(0));
    }
}
