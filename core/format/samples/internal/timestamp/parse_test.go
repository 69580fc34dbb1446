package timestamp

import (
	"testing"
	"time"
)

func TestSpellings(t *testing.T) {
	for want, cells := range map[string][]string{
		"2024-03-25T00:00:00Z": {
			"2024-03-25", "2024/3/25", "25.03.2024", "25/03/2024", "25-Mar-24", "March 25th, 2024", "25. März 2024",
			"2024年3月25日", "25 de marzo de 2024", "25/3/24 12:00 AM", "2024-03-24T24:00",
		},
		"2024-03-25T13:04:00Z": {"25-03-2024:13.04", "25/3/2024 1:04 p.m.", "Mar 25, 2024, 1:04\u202fPM", "13:04 25/03/2024"},
		"2024-03-25T13:04:05Z": {
			"2024-03-25T13:04:05Z", "2024-03-25 15:04:05+02:00", "2024-03-25T07:34:05-0530", "2024-03-25 14:04:05+01",
			"20240325T130405Z", "Mon, 25 Mar 2024 13:04:05 GMT", "Mon Mar 25 14:04:05 CET 2024", "[25/Mar/2024:06:04:05 -0700]",
			"2024-03-25 14:04:05 +0100 CET", "2024-03-25T14:04:05+01:00[Europe/Paris]", "2024-03-25 15:04:05 UTC+2",
			"Mon Mar 25 2024 14:04:05 GMT+0100 (Central European Standard Time)", "Mon Mar 25 08:04:05 -0500 2024",
			"2024-03-25 16:04:05 +0300 +03",
		},
		"2024-03-25T13:04:05.25Z": {
			"2024-03-25 13:04:05,250", "25-MAR-24 01.04.05.250000000000 PM", "2024-03-25-13.04.05.250", "1711371845.25",
			"1.71137184525E+09",
		},
		"2000-03-25T13:04:05Z":   {"Mar 25 13:04:05"},
		"1970-01-01T13:04:05Z":   {"13:04:05", "1:04:05 pm", "47045"},
		"1969-12-31T23:59:58.5Z": {"-1.5"},
	} {
		for _, cell := range cells {
			s, ok := Parse([]byte(cell))
			seconds, valid := s.Seconds(DayFirst)
			if got := time.Unix(seconds, int64(s.nanos)).UTC().Format(time.RFC3339Nano); !ok || !valid || got != want {
				t.Errorf("%s is %s (%t), want %s", cell, got, ok, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, cell := range []string{
		"", "?", "NaT", "open", "2024-02-30", "2024-13-01", "31/31/2024", "2024-03-25 25:00", "2024-03-25 10:61", "2024-03",
		"2024-03-25 13:00 PM", "2024-03-25 10:00 XYZ", "99999999999999999999", "0/0/0", "10.0.0.1", "May", "T1",
	} {
		if s, ok := Parse([]byte(cell)); ok {
			t.Errorf("%q is read as %+v", cell, s)
		}
	}
}

func TestNanosecondsKeepTheirOrder(t *testing.T) {
	early, _ := Parse([]byte("1711371845000000001"))
	late, _ := Parse([]byte("1711371845000000002"))
	if Compare(early, late, DayFirst) >= 0 {
		t.Errorf("%+v is not before %+v", early, late)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("2024-03-25T13:04:05.25+01:00")
	f.Add("Mon Mar 5 1:04 p.m. CET 2024")
	f.Fuzz(func(t *testing.T, cell string) {
		s, ok := Parse([]byte(cell))
		if want, err := time.Parse(time.RFC3339, cell); err == nil && ok {
			if got, _ := s.Seconds(DayFirst); got != want.Unix() {
				t.Errorf("%s is %d, want %d", cell, got, want.Unix())
			}
		}
	})
}
