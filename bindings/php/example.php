<?php

declare(strict_types=1);

final class PlainValueError extends RuntimeException
{
    /** $inputLine is 0 if the error has no place. */
    public function __construct(string $message, public readonly string $reason, public readonly int $inputLine)
    {
        parent::__construct($message);
    }
}

final class PlainValue
{
    private FFI $lib;
    private FFI\CData $pv;

    public function __construct(string $rules)
    {
        $this->lib = FFI::cdef('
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
        ', 'libplainvalue.so.1');
        $this->pv = $this->lib->plainvalue_new() ?? throw new RuntimeException('out of memory');
        if ($this->lib->plainvalue_set_rules($this->pv, $rules, strlen($rules)) !== 0) {
            $error = $this->lastError();
            $this->lib->plainvalue_free($this->pv); // no destructor runs when a constructor throws
            throw $error;
        }
    }

    public function __destruct()
    {
        $this->lib->plainvalue_free($this->pv);
    }

    public function normalize(string $json): string
    {
        $out = $this->lib->new('char *[1]');
        if ($this->lib->plainvalue_normalize($this->pv, $json, strlen($json), $out, null) !== 0) {
            throw $this->lastError();
        }
        return FFI::string($out[0]); // a copy: the handle owns the text
    }

    private function lastError(): PlainValueError
    {
        $details = $this->lib->plainvalue_error_value($this->pv);
        $reason = $this->lib->plainvalue_text($this->lib->plainvalue_member($details, 'reason'), null) ?? 'memory';
        $line = $this->lib->new('int64_t[1]');
        $this->lib->plainvalue_get_int64($this->lib->plainvalue_member($details, 'line'), $line);
        return new PlainValueError($this->lib->plainvalue_error_message($this->pv), $reason, $line[0]);
    }

    private function __clone() // a clone would free the handle twice
    {
    }
}

$pv = new PlainValue('{"keys":"camel","dates":"utc"}');
try {
    echo $pv->normalize('{"User_ID": 9007199254740993, "NAME": "Zoë", "created-at": "2024-03-05 10:20:30+0300"}'), "\n";
    echo $pv->normalize('{"tags": [1, 2,]}'), "\n";
} catch (PlainValueError $error) {
    echo "error: {$error->reason} in line {$error->inputLine}\n{$error->getMessage()}\n";
}
