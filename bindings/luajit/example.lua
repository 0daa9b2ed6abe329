local ffi = require("ffi")

ffi.cdef([[
typedef struct plainvalue plainvalue;
plainvalue *plainvalue_new(void);
void plainvalue_free(plainvalue *pv);
int32_t plainvalue_set_rules(plainvalue *pv, const char *rules, size_t length);
int32_t plainvalue_normalize(plainvalue *pv, const char *json, size_t length,
                             const char **out, size_t *out_length);
const char *plainvalue_error_message(plainvalue *pv);
typedef struct plainvalue_value plainvalue_value;
const plainvalue_value *plainvalue_error_value(plainvalue *pv);
const plainvalue_value *plainvalue_member(const plainvalue_value *v, const char *name);
const char *plainvalue_text(const plainvalue_value *v, size_t *length);
int32_t plainvalue_get_int64(const plainvalue_value *v, int64_t *out);
]])
local lib = ffi.load("libplainvalue.so.1")

local pv = lib.plainvalue_new()
assert(pv ~= nil, "out of memory")

local function last_error()
  local details, line = lib.plainvalue_error_value(pv), ffi.new("int64_t[1]")
  local reason = lib.plainvalue_text(lib.plainvalue_member(details, "reason"), nil)
  lib.plainvalue_get_int64(lib.plainvalue_member(details, "line"), line)
  return {
    message = ffi.string(lib.plainvalue_error_message(pv)),
    reason = reason ~= nil and ffi.string(reason) or "memory",
    line = tonumber(line[0]), -- 0 if the error has no place
  }
end

local function normalize(json)
  local out = ffi.new("const char *[1]")
  if lib.plainvalue_normalize(pv, json, #json, out, nil) ~= 0 then return nil, last_error() end
  return ffi.string(out[0]) -- a copy: the handle owns the text
end

local rules = '{"keys":"camel","dates":"utc"}'
if lib.plainvalue_set_rules(pv, rules, #rules) ~= 0 then error(last_error().message) end

for _, json in ipairs({
  '{"User_ID": 9007199254740993, "NAME": "Zoë", "created-at": "2024-03-05 10:20:30+0300"}',
  '{"tags": [1, 2,]}',
}) do
  local clean, failure = normalize(json)
  print(clean or ("error: %s in line %d\n%s"):format(failure.reason, failure.line, failure.message))
end

lib.plainvalue_free(pv)
