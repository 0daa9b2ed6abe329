import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Locale;
import java.util.Scanner;

/** Prints each instant in the ways that Java does. check.py describes the input and the output. */
public class Print {
  private static final long SECOND = 1_000_000_000;

  private static void show(String line, String name, Object shown, long step, Object text) {
    System.out.println(line + "\t" + name + "\t" + shown + "\t" + step + "\t" + text);
  }

  public static void main(String[] arguments) {
    var medium = DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM).withLocale(Locale.US);
    var spelled = DateTimeFormatter.ofLocalizedDateTime(FormatStyle.LONG, FormatStyle.SHORT).withLocale(Locale.US);
    var basic = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssXX");
    var week = DateTimeFormatter.ISO_WEEK_DATE;
    for (var input = new Scanner(System.in); input.hasNextLine(); ) {
      String line = input.nextLine();
      String[] fields = line.split(" ");
      Instant instant = Instant.ofEpochSecond(Long.parseLong(fields[0]), Long.parseLong(fields[1]));
      ZonedDateTime time = instant.atZone(ZoneId.of(fields[2]));
      int offset = time.getOffset().getTotalSeconds();
      show(line, "ZonedDateTime", offset, 1, time);
      show(line, "OffsetDateTime", offset, 1, time.toOffsetDateTime());
      show(line, "Instant", 0, 1, instant);
      show(line, "LocalDateTime", "local " + offset, 1, time.toLocalDateTime());
      show(line, "RFC_1123_DATE_TIME", offset, SECOND, time.format(DateTimeFormatter.RFC_1123_DATE_TIME));
      show(line, "basic ISO", offset, SECOND, time.format(basic));
      show(line, "ISO_WEEK_DATE", "day " + offset, SECOND, time.toLocalDate().format(week));
      show(line, "MEDIUM", "local " + offset, SECOND, time.format(medium));
      show(line, "LONG and SHORT", "local " + offset, 60 * SECOND, time.format(spelled));
    }
  }
}
