package samples

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// A tagScanner cuts a stream of XML into tags, and allocates nothing for them. XES has no
// text between its tags. encoding/xml would take half a minute for a million events.
type tagScanner struct {
	pieces     *bufio.Scanner
	line, next int // of this tag, and of the next
	name       []byte
	attributes []byte
	opens      bool
	closes     bool // both are set for <a/>
	latin      bool // the file declares ISO 8859-1
	decoded    map[string][]byte
	err        error
}

var declaresLatin = regexp.MustCompile(`(?i)^<\?xml[^>]*encoding\s*=\s*["'](iso-8859-1|latin-?1)["']`)

func newTagScanner(r io.Reader) *tagScanner {
	pieces := bufio.NewScanner(r)
	pieces.Buffer(make([]byte, headSize), maxRow)
	pieces.Split(splitBeforeTag)
	return &tagScanner{pieces: pieces, next: 1, decoded: map[string][]byte{}}
}

// splitBeforeTag cuts before each <, which only a comment or a CDATA section may hold.
func splitBeforeTag(data []byte, atEOF bool) (advance int, piece []byte, _ error) {
	if len(data) == 0 {
		return 0, nil, nil
	}
	from := 1
	if bytes.HasPrefix(data, []byte("<!--")) {
		from = bytes.Index(data, []byte("-->"))
	} else if bytes.HasPrefix(data, []byte("<![")) {
		from = bytes.Index(data, []byte("]]>"))
	}
	if at := bytes.IndexByte(data[max(from, 0):], '<'); from >= 0 && at >= 0 {
		return from + at, data[:from+at], nil
	} else if atEOF {
		return len(data), data, nil
	}
	return 0, nil, nil
}

// scan moves to the next tag of an element. After the last, err says if one was bad.
func (s *tagScanner) scan() bool {
	for s.err == nil && s.pieces.Scan() {
		piece := s.pieces.Bytes()
		s.line, s.next = s.next, s.next+bytes.Count(piece, []byte("\n"))
		switch end := bytes.LastIndexByte(piece, '>'); {
		case piece[0] != '<':
		case end < 2:
			s.fail("this tag is not closed: the file is cut short, or a value has < for &lt;")
		case piece[1] == '?' || piece[1] == '!':
			s.latin = s.latin || s.line == 1 && declaresLatin.Match(piece)
		default:
			s.take(piece[1:end])
			return true
		}
	}
	if err := s.pieces.Err(); errors.Is(err, bufio.ErrTooLong) {
		s.err = word.Errorf(s.next, "this tag is longer than the limit of %d MB", maxRow>>20)
	} else if err != nil {
		s.err = err
	}
	return false
}

func (s *tagScanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = word.Errorf(s.line, format, args...)
	}
}

func (s *tagScanner) take(tag []byte) {
	s.opens, s.closes = tag[0] != '/', tag[0] == '/' || tag[len(tag)-1] == '/'
	if !s.opens {
		tag = tag[1:]
	} else if s.closes {
		tag = tag[:len(tag)-1]
	}
	start, end := 0, 0
	for ; end < len(tag) && tag[end] > ' '; end++ {
		if tag[end] == ':' { // A namespace says nothing here.
			start = end + 1
		}
	}
	s.name, s.attributes = tag[start:end], tag[end:]
}

// attribute returns the value of an attribute of the tag, which is valid until the next tag.
func (s *tagScanner) attribute(name string) []byte {
	for rest := s.attributes; ; {
		at := bytes.IndexByte(rest, '=')
		if at < 0 {
			return nil
		}
		key := bytes.TrimSpace(rest[:at])
		rest = bytes.TrimSpace(rest[at+1:])
		size := -1
		if len(rest) > 0 && (rest[0] == '"' || rest[0] == '\'') {
			size = bytes.IndexByte(rest[1:], rest[0])
		}
		if size < 0 {
			s.fail("the value of %s is not in quotes", word.Excerpt(string(key)))
			return nil
		} else if string(key) == name {
			return s.decode(rest[1 : 1+size])
		}
		rest = rest[size+2:]
	}
}

// decode replaces the entities of a value, and gives it as UTF-8.
func (s *tagScanner) decode(value []byte) []byte {
	if s.latin && !utf8.Valid(value) {
		var wide []byte
		for _, b := range value {
			wide = utf8.AppendRune(wide, rune(b))
		}
		value = wide
	}
	if bytes.IndexByte(value, '&') < 0 {
		return value
	}
	const remembered = 1 << 12
	text, known := s.decoded[string(value)]
	if !known && xml.Unmarshal([]byte("<a>"+string(value)+"</a>"), &text) != nil {
		s.fail("%s has an & that begins no entity; write it as &amp;", word.Excerpt(string(value)))
	} else if !known && len(s.decoded) < remembered && len(value) < remembered {
		s.decoded[string(value)] = text
	}
	return text
}
