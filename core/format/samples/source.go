package samples

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gramfold/gramfold/core/word"
)

// headSize is how much of a file shows whether it is an event log, and what its columns hold.
const headSize = 64 << 10

// maxLog bounds the bytes of a log once unpacked. They are never held, so it is a limit on time.
const maxLog = 8 << 30

// A Source is a sample's file as a stream of UTF-8. It is read once: by
// [Source.ReadLog] if it is an event log, and otherwise as an [io.Reader].
type Source struct {
	io.Reader
	Name string // without .gz
	head []byte
	all  bool // the head is the whole file
}

// NewSource looks at the start of a file, which may be packed by gzip, or be UTF-16.
func NewSource(name string, file io.Reader) (*Source, error) {
	s := &Source{Reader: file, Name: name}
	if strings.EqualFold(path.Ext(name), ".gz") {
		s.Name = name[:len(name)-len(".gz")]
	}
	err := s.peek()
	for layer := 0; layer < 2 && err == nil && s.begins("\x1f\x8b"); layer++ { // A server may pack it again.
		s.Reader = &unpacker{packed: s.Reader}
		err = s.peek()
	}
	if err == nil && (s.begins("\xff\xfe") || s.begins("\xfe\xff")) {
		s.Reader = transform.NewReader(s.Reader, unicode.BOMOverride(transform.Nop))
		err = s.peek()
	}
	return s, err
}

func (s *Source) begins(mark string) bool { return bytes.HasPrefix(s.head, []byte(mark)) }

// peek reads the head, and leaves it to be read again.
func (s *Source) peek() (err error) {
	buffered := bufio.NewReaderSize(s.Reader, headSize)
	s.Reader = buffered
	s.head, err = buffered.Peek(headSize)
	if s.all = errors.Is(err, io.EOF); s.all {
		s.Reader = bytes.NewReader(s.head) // A terminal would wait for more.
		return nil
	}
	return err
}

// IsLog reports whether the file is an event log, or needs a question about its columns as one.
func (s *Source) IsLog(options map[string]string) bool {
	return s.isXES(options) || s.findTable(options, word.Notation{}) != nil
}

// ReadLog reads an event log, or returns nil if the file is none. It keeps only the case,
// activity and time of each event. The notation is that of the model that the cases are for.
func (s *Source) ReadLog(options map[string]string, n word.Notation) (*Log, error) {
	if err := CheckOptions(options); err != nil {
		return nil, err
	}
	if s.isXES(options) {
		return readXES(s, options, n)
	}
	table := s.findTable(options, n)
	if table == nil {
		return nil, nil
	}
	return table.read(s.rest())
}

// rest returns the file without its byte-order mark, within [maxLog], and with \n ending its lines.
func (s *Source) rest() io.Reader {
	if s.begins("\uFEFF") {
		_, _ = io.CopyN(io.Discard, s, int64(len("\uFEFF"))) // The head has it.
	}
	return &logStream{Reader: s.Reader, returns: !bytes.Contains(s.head, []byte("\n"))}
}

type logStream struct {
	io.Reader
	size    int64
	returns bool // \r alone ends a line
}

func (l *logStream) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	if l.size += int64(n); l.size > maxLog {
		return 0, word.Errorf(0, "this log is larger than the limit of %d GB", maxLog>>30)
	}
	if l.returns {
		copy(p, bytes.ReplaceAll(p[:n], []byte("\r"), []byte("\n")))
	}
	return n, err
}

// An unpacker reads gzip, and words its faults for the user.
type unpacker struct {
	packed io.Reader
	plain  *gzip.Reader
}

func (u *unpacker) Read(p []byte) (n int, err error) {
	if u.plain == nil {
		u.plain, err = gzip.NewReader(u.packed)
	}
	if err == nil {
		n, err = u.plain.Read(p)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = word.Errorf(0, "this gzip file is damaged or cut short (%v)", err)
	}
	return n, err
}

// logIn reads a text as an event log, or returns nil if it is none.
func logIn(name, text string, options map[string]string, n word.Notation) (*Log, error) {
	head := []byte(text[:min(len(text), headSize)])
	s := &Source{Reader: strings.NewReader(text), Name: name, head: head, all: len(head) == len(text)}
	return s.ReadLog(options, n)
}
