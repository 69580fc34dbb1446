package samples

import (
	"strings"
	"testing"
)

func TestLinesOfSteps(t *testing.T) {
	const tea = "coin button -> ok tea|button -> none"
	for _, c := range []struct{ text, want string }{
		{"coin/ok button/tea\nbutton/none", tea},
		{"\uFEFF# A log\r\ncoin / ok, button / tea\r\n\r\nbutton/none;\r\n", tea},
		{"coin/ok button/tea\nbutton -> none", tea},
		{"coin button -> ok tea\nbutton -> none", tea},
		{`SYN(V,V,0)/ACK(V,0) "a b"/"x / y"`, `SYN(V,V,0) "a b" -> ACK(V,0) "x / y"`},
		{"hello/“Alert Fatal” “say it”/“ok”", `hello "say it" -> "Alert Fatal" “ok”`},
		{"# read: events=on\n“pay now” \"a “b c”\" “d” ×2", `"pay now" "a “b c”" “d”|"pay now" "a “b c”" “d”`},
		{"0/0 1/1\n1/1 1/0", "01 -> 01|11 -> 10"},
		{"1/2 1/3\n3/4 1/2", "1/2 1/3|3/4 1/2"},
		{"1/2/2020 3/4/2021\n5/6/2020 1/2/2020", "1/2/2020 3/4/2021|5/6/2020 1/2/2020"},
		{"src/a.go src/b.go\nsrc/a.go lib/c.go", "src/a.go src/b.go|src/a.go lib/c.go"},
		{"text/html\ntext/css", "text/html|text/css"},
		{"a/b a/b\nthis and that\nthat a/b", "a/b a/b|this and that|that a/b"},
		{"the/D dog/N\na/D cat/N sleeps/V", "the/D dog/N|a/D cat/N sleeps/V"},
		{"# read: traces=off\ncoin/ok button/tea", "coin/ok button/tea"},
		{"# read: traces=on\n1/2 1/3", "11 -> 23"},
	} {
		sample, err := Read(c.text, "", nil)
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
			continue
		}
		var lines []string
		for _, e := range sample.Positive {
			lines = append(lines, sample.Format(e))
		}
		if got := strings.Join(lines, "|"); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestFaultsInLinesOfSteps(t *testing.T) {
	for text, want := range map[string]string{
		"a/x b/y a/x\nb/x\na/x b/z":                 "lines 1 and 3 contradict each other at step 2",
		"a/x b/y\na/x b/z":                          "lines 1 and 2 contradict each other at step 2",
		"a/x b/y\nb/x b/x\na/x a/y\nb/x a\nb/x a/y": "“b/x a” is not a line of steps",
		"the/D dog/N\nthe/D cat/N sleeps/V":         "a slash may stand between an input and its output",
		"a b -> x y\na b -> x z":                    "they differ at step 2",
	} {
		if _, err := Read(text, "", nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
