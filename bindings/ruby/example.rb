require "fiddle/import"

module PlainValue
  extend Fiddle::Importer
  dlload "libplainvalue.so.1"
  extern "void *plainvalue_new(void)"
  extern "void plainvalue_free(void *)"
  extern "int32_t plainvalue_set_rules(void *, const char *, size_t)"
  extern "int32_t plainvalue_normalize(void *, const char *, size_t, void *, void *)"
  extern "const char *plainvalue_error_message(void *)"
  extern "void *plainvalue_error_value(void *)"
  extern "void *plainvalue_member(void *, const char *)"
  extern "const char *plainvalue_text(void *, void *)"
  extern "int32_t plainvalue_get_int64(void *, void *)"

  class Error < StandardError
    attr_accessor :reason, :line # the line is 0 if the error has no place
  end

  # A copy: the handle owns the text.
  def self.text(pointer) = pointer.to_s.force_encoding(Encoding::UTF_8)

  def self.check(pv, status)
    return if status.zero?

    details = plainvalue_error_value(pv)
    line = [0].pack("q")
    plainvalue_get_int64(plainvalue_member(details, "line"), line)
    error = Error.new(text(plainvalue_error_message(pv)))
    error.reason = details.null? ? "memory" : text(plainvalue_text(plainvalue_member(details, "reason"), nil))
    error.line = line.unpack1("q")
    raise error
  end

  def self.with_rules(rules)
    pv = plainvalue_new
    raise NoMemoryError if pv.null?
    check(pv, plainvalue_set_rules(pv, rules, rules.bytesize))
    yield pv
  ensure
    plainvalue_free(pv)
  end

  def self.normalize(pv, json)
    Fiddle::Pointer.malloc(Fiddle::SIZEOF_VOIDP, Fiddle::RUBY_FREE) do |out|
      check(pv, plainvalue_normalize(pv, json, json.bytesize, out, nil))
      text(out.ptr)
    end
  end
end

PlainValue.with_rules('{"keys":"camel","dates":"utc"}') do |pv|
  puts PlainValue.normalize(pv, '{"User_ID": 9007199254740993, "NAME": "Zoë", "created-at": "2024-03-05 10:20:30+0300"}')
  puts PlainValue.normalize(pv, '{"tags": [1, 2,]}')
rescue PlainValue::Error => e
  puts "error: #{e.reason} in line #{e.line}", e.message
end
