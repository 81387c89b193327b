import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;

/** Reads a method's arguments as the types that it takes, calls it, and writes its result. */
final class GraderCall {
    private static final String OWNER = "@OWNER@";
    private static final String NAME = "@NAME@";

    private final String line;
    private final int number;
    private int at;

    private GraderCall(String line, int number) {
        this.line = line;
        this.number = number;
    }

    public static void main(String[] unused) throws Throwable {
        List<String> lines = new ArrayList<>();
        for (String line : new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
            if (!line.trim().isEmpty()) lines.add(line);
        }
        Class<?> owner = Class.forName(OWNER);
        Method method = null;
        for (Method other : owner.getDeclaredMethods()) {
            boolean fits = other.getName().equals(NAME) && other.getParameterCount() == lines.size();
            if (fits && (method == null || Modifier.isPublic(other.getModifiers()))) method = other;
        }
        if (method == null) throw new NoSuchMethodException(NAME + " with " + lines.size() + " arguments");
        Object[] values = new Object[lines.size()];
        for (int place = 0; place < values.length; place++) {
            values[place] = new GraderCall(lines.set(place, ""), place + 1).read(method.getGenericParameterTypes()[place]);
        }
        StringBuilder text = new StringBuilder();
        try {
            method.setAccessible(true);
            write(text, method.invoke(Modifier.isStatic(method.getModifiers()) ? null : make(owner), values));
        } catch (InvocationTargetException raised) {
            throw raised.getCause();
        }
        Files.write(Paths.get("grader-result.json"), text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
    }

    private static Object make(Class<?> owner) throws ReflectiveOperationException {
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private boolean take(char mark) {
        while (at < line.length() && line.charAt(at) <= ' ') at++;
        boolean isThere = at < line.length() && line.charAt(at) == mark;
        if (isThere) at++;
        return isThere;
    }

    private Object read(Type type) {
        int start = at;
        Object value;
        try {
            value = take('[') ? list(type) : take('"') ? text(type) : word(type);
        } catch (NumberFormatException unfit) {
            value = null;
        }
        if (value == null && !line.startsWith("null", at - 4)) {
            String rest = line.substring(start).trim();
            System.err.printf("argument %d has %.20s where the function takes %s%n", number, rest, type.getTypeName());
            System.exit(1);
        }
        return value;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) {
            return Array.newInstance(raw(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
        }
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    private Object list(Type type) {
        Class<?> kind = raw(type);
        Type item = kind.isArray() ? kind.getComponentType() : Object.class;
        if (type instanceof ParameterizedType) item = ((ParameterizedType) type).getActualTypeArguments()[0];
        if (type instanceof GenericArrayType) item = ((GenericArrayType) type).getGenericComponentType();
        Collection<Object> items = new ArrayList<>();
        if (!kind.isArray() && !kind.isInstance(items)) items = kind == Set.class ? new LinkedHashSet<>() : new LinkedList<>();
        if (!kind.isArray() && !kind.isInstance(items)) return null;
        while (!take(']')) {
            items.add(read(item));
            take(',');
        }
        if (!kind.isArray()) return items;
        Object array = Array.newInstance(kind.getComponentType(), items.size());
        int place = 0;
        for (Object value : items) Array.set(array, place++, value);
        return array;
    }

    private Object text(Type type) {
        StringBuilder text = new StringBuilder();
        for (char next; (next = line.charAt(at++)) != '"'; text.append(next)) {
            if (next != '\\') continue;
            next = line.charAt(at++);
            int known = "bfnrt".indexOf(next);
            if (next == 'u') next = (char) Integer.parseInt(line.substring(at, at += 4), 16);
            else if (known >= 0) next = "\b\f\n\r\t".charAt(known);
        }
        if (type == char.class || type == Character.class) return text.length() == 1 ? text.charAt(0) : null;
        return raw(type).isInstance("") ? text.toString() : null;
    }

    private Object word(Type type) {
        int start = at;
        while (at < line.length() && ",] \t\r".indexOf(line.charAt(at)) < 0) at++;
        String word = line.substring(start, at);
        boolean isAny = raw(type) == Object.class;
        if (word.equals("true") || word.equals("false")) {
            return isAny || type == boolean.class || type == Boolean.class ? Boolean.valueOf(word) : null;
        }
        if (type == int.class || type == Integer.class) return Integer.valueOf(word);
        if (type == long.class || type == Long.class || isAny && word.matches("-?\\d+")) return Long.valueOf(word);
        if (type == short.class || type == Short.class) return Short.valueOf(word);
        if (type == float.class || type == Float.class) return Float.valueOf(word);
        if (type == java.math.BigInteger.class) return new java.math.BigInteger(word);
        return isAny || type == double.class || type == Double.class ? Double.valueOf(word) : null;
    }

    private static void write(StringBuilder text, Object value) {
        if (value instanceof CharSequence || value instanceof Character) {
            text.append('"');
            for (char next : value.toString().toCharArray()) {
                if (next == '"' || next == '\\') text.append('\\');
                text.append(next < ' ' ? String.format("\\u%04x", (int) next) : next);
            }
            text.append('"');
        } else if (value instanceof Collection) {
            write(text, ((Collection<?>) value).toArray());
        } else if (value != null && value.getClass().isArray()) {
            text.append('[');
            for (int place = 0; place < Array.getLength(value); place++) {
                write(place > 0 ? text.append(',') : text, Array.get(value, place));
            }
            text.append(']');
        } else {
            text.append(value);
        }
    }
}
