import java.io.*;
import java.util.*;

/** Does what beginners' programs do, so that the classes which that needs can be archived. */
class GraderExercise {
    public static void main(String[] words) throws IOException {
        Scanner typed = new Scanner(new ByteArrayInputStream("1 2 3.5 word\nline\n".getBytes()));
        long sum = typed.nextInt() + typed.nextLong();
        System.out.println(sum);
        if (words.length == 0) return;

        System.out.println(sum + " " + typed.nextDouble() + typed.next() + typed.nextLine() + typed.hasNext());
        System.out.println("sum: " + (int) sum);
        System.out.printf("%d %.2f %s%n", sum, 0.5, Arrays.toString("a b".split("\\s+")));
        BufferedReader lines = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(new byte[] {'7'})));
        List<Integer> all = new ArrayList<>(List.of(Integer.parseInt(new StringTokenizer(lines.readLine()).nextToken())));
        for (String word : words) {
            switch (word) {
                case "": break;
                default: all.add(word.length());
            }
        }
        all.sort((a, b) -> b - a);
        int[] sorted = all.stream().mapToInt(Integer::intValue).toArray();
        Arrays.sort(sorted);
        try (PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)))) {
            out.println(List.of(new PriorityQueue<>(all), new LinkedList<>(all), new TreeSet<>(all), new Stack<Integer>()));
        }
    }
}
