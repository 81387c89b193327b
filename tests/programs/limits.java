import java.util.Arrays;
import java.util.Scanner;

public class Limits {
    static byte[][] kept;

    static int depth(int n) {
        return n == 0 ? 0 : depth(n - 1) + 1;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String what = in.next();
        int n = in.nextInt();
        if (what.equals("throw")) throw new IllegalStateException("planted");
        if (what.equals("recurse")) n = depth(n);
        kept = new byte[what.equals("absurd") ? 2_000_000_000 : what.equals("hold") ? n : 4][];
        for (int i = 0; i < n && !what.equals("recurse"); i++) {
            Arrays.fill(kept[i % kept.length] = new byte[1 << 20], (byte) 1);
        }
        System.out.println(what.equals("greet") ? "정답" : n);
    }
}
