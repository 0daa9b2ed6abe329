// Prints each instant in the ways that Go does. check.py describes the input and the output.
package main

import (
	"fmt"
	"log"
	"net/http"
	"time"
)

func main() {
	var seconds, nanoseconds int64
	var zone string
	for {
		if _, err := fmt.Scan(&seconds, &nanoseconds, &zone); err != nil {
			return
		}
		location, err := time.LoadLocation(zone)
		if err != nil {
			log.Fatal(err)
		}
		instant := time.Unix(seconds, nanoseconds).In(location)
		_, offset := instant.Zone()
		show := func(name string, shown any, step int64, text string) {
			fmt.Printf("%d %d %s\t%s\t%v\t%d\t%s\n", seconds, nanoseconds, zone, name, shown, step, text)
		}
		show("String", offset, 1, instant.String())
		show("RFC3339Nano", offset, 1, instant.Format(time.RFC3339Nano))
		show("RFC1123Z", offset, 1e9, instant.Format(time.RFC1123Z))
		show("RubyDate", offset, 1e9, instant.Format(time.RubyDate))
		show("ANSIC", fmt.Sprint("local ", offset), 1e9, instant.Format(time.ANSIC))
		show("http.TimeFormat", 0, 1e9, instant.UTC().Format(http.TimeFormat))
		show("RFC850", 0, 1e9, instant.In(time.FixedZone("GMT", 0)).Format(time.RFC850))
		if instant.Year() < 2050 {
			show("RFC822Z", offset, 60e9, instant.Format(time.RFC822Z))
		}
		// Only a time that comes from Now has the monotonic reading, and In would strip it.
		time.Local = location
		now := time.Now()
		show("String of Now", offset, 1, now.Add(instant.Sub(now)).String())
	}
}
