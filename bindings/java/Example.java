import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import java.io.PrintStream;

public class Example {
  /** On Linux a size_t is as wide as a C long. */
  interface PlainValue extends Library {
    Pointer plainvalue_new();
    void plainvalue_free(Pointer pv);
    int plainvalue_set_rules(Pointer pv, byte[] rules, NativeLong length);
    int plainvalue_normalize(Pointer pv, byte[] json, NativeLong length, PointerByReference out, Pointer outLength);
    Pointer plainvalue_error_message(Pointer pv);
    Pointer plainvalue_error_value(Pointer pv);
    Pointer plainvalue_member(Pointer value, String name);
    Pointer plainvalue_text(Pointer value, Pointer length);
    int plainvalue_get_int64(Pointer value, LongByReference out);
  }

  static final PlainValue LIB = Native.load("libplainvalue.so.1", PlainValue.class);

  static class PlainValueException extends RuntimeException {
    final String reason;
    /** 0 if the error has no place. */
    final long line;

    PlainValueException(Pointer pv) {
      super(LIB.plainvalue_error_message(pv).getString(0, "UTF-8"));
      Pointer details = LIB.plainvalue_error_value(pv);
      Pointer text = LIB.plainvalue_text(LIB.plainvalue_member(details, "reason"), null);
      var number = new LongByReference(0);
      LIB.plainvalue_get_int64(LIB.plainvalue_member(details, "line"), number);
      reason = text == null ? "memory" : text.getString(0, "UTF-8");
      line = number.getValue();
    }
  }

  static void check(Pointer pv, int status) {
    if (status != 0) throw new PlainValueException(pv);
  }

  static String normalize(Pointer pv, String json) {
    byte[] bytes = json.getBytes(UTF_8);
    var out = new PointerByReference();
    check(pv, LIB.plainvalue_normalize(pv, bytes, new NativeLong(bytes.length), out, null));
    return out.getValue().getString(0, "UTF-8"); // a copy: the handle owns the text
  }

  public static void main(String[] arguments) {
    var console = new PrintStream(System.out, true, UTF_8);
    Pointer pv = LIB.plainvalue_new();
    if (pv == null) throw new OutOfMemoryError();
    try {
      byte[] rules = "{\"keys\":\"camel\",\"dates\":\"utc\"}".getBytes(UTF_8);
      check(pv, LIB.plainvalue_set_rules(pv, rules, new NativeLong(rules.length)));
      console.println(normalize(pv, """
          {"User_ID": 9007199254740993, "NAME": "Zo\u00eb", "created-at": "2024-03-05 10:20:30+0300"}"""));
      console.println(normalize(pv, "{\"tags\": [1, 2,]}"));
    } catch (PlainValueException error) {
      console.println("error: " + error.reason + " in line " + error.line + "\n" + error.getMessage());
    } finally {
      LIB.plainvalue_free(pv);
    }
  }
}
