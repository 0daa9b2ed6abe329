package main

// #cgo pkg-config: plainvalue
// #include <plainvalue.h>
//
// // cgo lends a Go string to C without a copy.
// static plainvalue_status set_rules(plainvalue *pv, _GoString_ rules) {
//   return plainvalue_set_rules(pv, _GoStringPtr(rules), _GoStringLen(rules));
// }
// static plainvalue_status normalize(plainvalue *pv, _GoString_ json, const char **out) {
//   return plainvalue_normalize(pv, _GoStringPtr(json), _GoStringLen(json), out, NULL);
// }
// static const char *reason(const plainvalue_value *error) {
//   return plainvalue_text(plainvalue_member(error, "reason"), NULL);
// }
// static int64_t line(const plainvalue_value *error) {
//   int64_t number = 0;
//   plainvalue_get_int64(plainvalue_member(error, "line"), &number);
//   return number;
// }
import "C"

import (
	"errors"
	"fmt"
	"log"
)

// An Error says why rules or a document were refused. Line is 0 if it has no place.
type Error struct {
	Message, Reason string
	Line            int64
}

func (e *Error) Error() string { return e.Message }

// A Normalizer cleans JSON by one set of rules. It serves one goroutine at a time.
type Normalizer struct{ pv *C.plainvalue }

func NewNormalizer(rules string) (*Normalizer, error) {
	n := &Normalizer{C.plainvalue_new()}
	if n.pv == nil {
		return nil, errors.New("out of memory")
	}
	if C.set_rules(n.pv, rules) != C.PLAINVALUE_OK {
		defer n.Close()
		return nil, n.lastError()
	}
	return n, nil
}

func (n *Normalizer) Close() {
	C.plainvalue_free(n.pv)
	n.pv = nil
}

// Normalize returns a copy, since the handle owns the text.
func (n *Normalizer) Normalize(json string) (string, error) {
	var out *C.char
	if C.normalize(n.pv, json, &out) != C.PLAINVALUE_OK {
		return "", n.lastError()
	}
	return C.GoString(out), nil
}

func (n *Normalizer) lastError() error {
	details := C.plainvalue_error_value(n.pv)
	return &Error{C.GoString(C.plainvalue_error_message(n.pv)), C.GoString(C.reason(details)), int64(C.line(details))}
}

func main() {
	normalizer, err := NewNormalizer(`{"keys":"camel","dates":"utc"}`)
	if err != nil {
		log.Fatal(err)
	}
	defer normalizer.Close()

	for _, json := range []string{
		`{"User_ID": 9007199254740993, "NAME": "Zoë", "created-at": "2024-03-05 10:20:30+0300"}`,
		`{"tags": [1, 2,]}`,
	} {
		var refusal *Error
		if clean, err := normalizer.Normalize(json); errors.As(err, &refusal) {
			fmt.Printf("error: %s in line %d\n%s\n", refusal.Reason, refusal.Line, err)
		} else {
			fmt.Println(clean)
		}
	}
}
