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
import "C"

import (
	"errors"
	"fmt"
	"log"
)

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
	return errors.New(C.GoString(C.plainvalue_error_message(n.pv)))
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
		if clean, err := normalizer.Normalize(json); err != nil {
			fmt.Println("error:", err)
		} else {
			fmt.Println(clean)
		}
	}
}
