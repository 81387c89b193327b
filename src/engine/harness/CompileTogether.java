import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.spi.ToolProvider;

/**
 * Compiles each folder that is named, by itself, with the sources that FOLDER.list names. If that
 * succeeds, FOLDER.said holds the compiler's remarks. No code in the folders is run.
 */
class CompileTogether {
    public static void main(String[] folders) throws Exception {
        ToolProvider javac = ToolProvider.findFirst("javac").get();
        for (String folder : folders) {
            List<String> words = new ArrayList<>(Arrays.asList("-encoding", "UTF-8", "-proc:none", "-cp", folder, "-d", folder));
            for (String source : Files.readAllLines(Paths.get(folder + ".list"))) words.add(folder + "/" + source);
            StringWriter said = new StringWriter();
            PrintWriter out = new PrintWriter(said);
            if (javac.run(out, out, words.toArray(new String[0])) == 0) {
                out.flush();
                Files.write(Paths.get(folder + ".said"), said.toString().replace(folder, ".").getBytes("UTF-8"));
            }
        }
    }
}
