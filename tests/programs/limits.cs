using System;

class Limits
{
    static int Depth(int n) => n == 0 ? 0 : Depth(n - 1) + 1;

    static void Main()
    {
        var words = Console.ReadLine().Split();
        string what = words[0];
        int n = int.Parse(words[1]);
        if (what == "throw") throw new Exception("planted");
        if (what == "absurd") System.Runtime.InteropServices.Marshal.AllocHGlobal((IntPtr)(1L << 42));
        if (what == "recurse") n = Depth(n);
        else
        {
            var kept = new byte[what == "hold" ? n : 4][];
            for (int i = 0; i < n; i++)
            {
                var block = kept[i % kept.Length] = new byte[1 << 20];
                for (int at = 0; at < block.Length; at += 512) block[at] = 1;
            }
        }
        Console.WriteLine(what == "greet" ? "정답" : n.ToString());
    }
}
