package probing_test

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"go/parser"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"
)

func matches(pattern string) func(string) bool {
	return regexp.MustCompile(`^(?:` + pattern + `)$`).MatchString
}

func isJSON(text string) bool { return json.Valid([]byte(text)) }

func isGoExpression(text string) bool {
	_, err := parser.ParseExpr(text)
	return err == nil
}

func isTime(text string) bool {
	const layout = "2006-01-02 15:04"
	t, err := time.Parse(layout, text)
	return err == nil && t.Format(layout) == text
}

// isXML takes one element, with nothing around it.
func isXML(text string) bool {
	d, depth, roots := xml.NewDecoder(strings.NewReader(text)), 0, 0
	for {
		token, err := d.Token()
		if err != nil {
			return errors.Is(err, io.EOF) && roots == 1
		}
		if depth == 0 {
			if _, ok := token.(xml.StartElement); !ok {
				return false
			}
			roots++
		}
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
	}
}

// A descent holds the tokens that a recursive-descent parser has yet to read.
type descent []string

var (
	anyToken = regexp.MustCompile(`[a-z]+|[0-9]+|:=|[^ \t\n]`)
	isWord   = matches(`[a-z]+`)
	isNumber = matches(`[0-9]+`)
	reserved = matches(`if|then|else|end|while|do|skip|and|not`)
)

func isName(token string) bool { return isWord(token) && !reserved(token) }

func descending(start func(*descent) bool) func(string) bool {
	return func(text string) bool {
		d := descent(anyToken.FindAllString(text, -1))
		return start(&d) && len(d) == 0
	}
}

func (d *descent) takeAny(kind func(string) bool) bool {
	if len(*d) == 0 || !kind((*d)[0]) {
		return false
	}
	*d = (*d)[1:]
	return true
}

func (d *descent) take(token string) bool {
	return d.takeAny(func(next string) bool { return next == token })
}

func (d *descent) list(item func() bool, separators ...string) bool {
	for item() {
		if !slices.ContainsFunc(separators, d.take) {
			return true
		}
	}
	return false
}

func (d *descent) sum() bool { return d.list(d.factor, "+", "-", "*", "/") }

func (d *descent) factor() bool {
	switch {
	case d.take("-"):
		return d.factor()
	case d.take("("):
		return d.sum() && d.take(")")
	case d.takeAny(isName):
		return !d.take("(") || d.take(")") || d.list(d.sum, ",") && d.take(")")
	}
	return d.takeAny(isNumber)
}

func (d *descent) block() bool { return d.list(d.statement, ";") }

func (d *descent) statement() bool {
	switch {
	case d.take("if"):
		return d.condition() && d.take("then") && d.block() && (!d.take("else") || d.block()) && d.take("end")
	case d.take("while"):
		return d.condition() && d.take("do") && d.block() && d.take("end")
	case d.takeAny(isName):
		return d.take(":=") && d.sum()
	}
	return d.take("skip")
}

func (d *descent) condition() bool { return d.list(d.comparison, "and") }

func (d *descent) comparison() bool {
	if d.take("not") {
		return d.comparison()
	}
	return d.sum() && (d.take("<") || d.take("=")) && d.sum()
}

func (d *descent) sExpression() bool {
	if !d.take("(") {
		return d.takeAny(isWord) || d.takeAny(isNumber) || d.take("'") && d.sExpression()
	}
	for !d.take(")") {
		if !d.sExpression() {
			return false
		}
	}
	return true
}

// isOutline takes lines of one word. After a colon they are indented by two more spaces, and never otherwise.
func isOutline(text string) bool {
	depth, opens, isLine := 0, false, matches(`(?:  )*[a-z]+:?`)
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, " \n")
		next := (len(line) - len(strings.TrimLeft(line, " "))) / 2
		if line == "" {
			continue
		}
		if !isLine(line) || opens != (next > depth) || next > depth+1 {
			return false
		}
		depth, opens = next, strings.HasSuffix(line, ":")
	}
	return !opens
}
