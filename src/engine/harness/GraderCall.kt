// Reads a function's arguments as the types that it takes, calls it, and writes its result.
import java.io.File
import java.lang.reflect.GenericArrayType
import java.lang.reflect.InvocationTargetException
import java.lang.reflect.Method
import java.lang.reflect.Modifier
import java.lang.reflect.ParameterizedType
import java.lang.reflect.Type
import java.lang.reflect.WildcardType
import java.lang.reflect.Array as Arrays

private const val GRADER_NAME: String = "@NAME@"

private class GraderReader(private val line: String, private val number: Int) {
    private var at: Int = 0

    fun read(wanted: Type): Any? {
        val type = if (wanted is WildcardType) wanted.upperBounds[0] else wanted
        val start = at
        val value = if (take('[')) list(type) else if (take('"')) text(raw(type)) else word(raw(type))
        if (value == null && !line.startsWith("null", at - 4)) {
            val rest = line.substring(start).trim().take(20)
            System.err.println("argument $number has $rest where the function takes ${type.typeName}")
            System.exit(1)
        }
        return value
    }

    private fun take(mark: Char): Boolean {
        while (at < line.length && line[at] <= ' ') at++
        return (at < line.length && line[at] == mark).also { if (it) at++ }
    }

    private fun raw(type: Type): Class<*> = when (type) {
        is ParameterizedType -> raw(type.rawType)
        is GenericArrayType -> Arrays.newInstance(raw(type.genericComponentType), 0).javaClass
        else -> type as? Class<*> ?: Any::class.java
    }

    private fun list(type: Type): Any? {
        val kind = raw(type)
        val item = when (type) {
            is ParameterizedType -> type.actualTypeArguments[0]
            is GenericArrayType -> type.genericComponentType
            else -> kind.componentType ?: Any::class.java
        }
        val items = ArrayList<Any?>()
        if (!kind.isArray && !kind.isInstance(items)) return null
        while (!take(']')) {
            items.add(read(item))
            take(',')
        }
        if (!kind.isArray) return items
        val array = Arrays.newInstance(kind.componentType, items.size)
        for (place in items.indices) Arrays.set(array, place, items[place])
        return array
    }

    private fun text(kind: Class<*>): Any? {
        val text = StringBuilder()
        while (line[at] != '"') {
            val next = line[at++]
            val known = "bfnrt".indexOf(line[at])
            when {
                next != '\\' -> text.append(next)
                line[at++] == 'u' -> text.appendCodePoint(line.substring(at, at + 4).toInt(16)).also { at += 4 }
                else -> text.append(if (known < 0) line[at - 1] else "\b\u000C\n\r\t"[known])
            }
        }
        at++
        if (kind.simpleName == "char" || kind.simpleName == "Character") return text.singleOrNull()
        return if (kind.isInstance("")) text.toString() else null
    }

    private fun word(kind: Class<*>): Any? {
        val start = at
        while (at < line.length && line[at] !in ",] \t\r") at++
        val word = line.substring(start, at)
        val truth = if (word == "true" || word == "false") word == "true" else null
        return when (kind.simpleName) {
            "int", "Integer" -> word.toIntOrNull()
            "long", "Long" -> word.toLongOrNull()
            "double", "Double" -> word.toDoubleOrNull()
            "float", "Float" -> word.toFloatOrNull()
            "boolean", "Boolean" -> truth
            "Object" -> truth ?: word.toLongOrNull() ?: word.toDoubleOrNull()
            else -> null
        }
    }
}

private fun graderShow(value: Any?): String = when {
    value is CharSequence || value is Char -> {
        val escaped = value.toString().replace(Regex("[\"\\\\\\x00-\\x1F]")) { "\\u%04x".format(it.value.codePointAt(0)) }
        "\"" + escaped.replace("\\u0022", "\\\"") + "\""
    }
    value is Iterable<*> -> value.joinToString(",", "[", "]") { graderShow(it) }
    value is Pair<*, *> -> graderShow(value.toList())
    value != null && value.javaClass.isArray -> graderShow(List(Arrays.getLength(value)) { Arrays.get(value, it) })
    else -> value.toString()
}

private fun graderMethods(owner: String): List<Method> = try {
    Class.forName(owner).declaredMethods.filter { it.name == GRADER_NAME }
} catch (absent: ClassNotFoundException) {
    emptyList()
}

fun main() {
    val lines = System.`in`.bufferedReader().readLines().filter { it.isNotBlank() }
    val methods = listOf("Solution", "Solution\$Companion", "SolutionKt").flatMap { graderMethods(it) }
    val method = methods.firstOrNull { it.parameterCount == lines.size }
        ?: throw NoSuchMethodException("$GRADER_NAME with ${lines.size} arguments")
    val values = Array(lines.size) { GraderReader(lines[it], it + 1).read(method.genericParameterTypes[it]) }
    try {
        val owner = if (Modifier.isStatic(method.modifiers)) null else method.declaringClass.getDeclaredConstructor()
        owner?.isAccessible = true
        method.isAccessible = true
        File("grader-result.json").writeText(graderShow(method.invoke(owner?.newInstance(), *values)) + "\n")
    } catch (raised: InvocationTargetException) {
        throw raised.targetException
    }
}
