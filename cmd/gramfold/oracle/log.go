package oracle

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"sync"

	"github.com/gramfold/gramfold/core/word"
)

// cacheMark opens a cache file. The rest of its first line says whose answers these are, and
// each later line is a query and its answer, in quotes, with a tab between them.
const cacheMark = "# gramfold cache 1: "

// A Log counts a program's answers, and may keep them in a file. The nth time that a run asks
// a query it gets the nth answer that the file has for it, so a resumed run also replays the
// votes on a flaky program. The zero value has no file. It is safe for concurrent use.
type Log struct {
	mutex sync.Mutex
	file  *os.File
	size  int64 // of the file before this run
	// waiting holds the answers that this run has yet to ask for. Queries may be long, so it has their hashes.
	waiting         map[[sha256.Size]byte][]string
	fresh, replayed int
}

// Open keeps the answers in the file at path. owner is one line that describes the program,
// and a file that another owner or another tool wrote is refused.
func (l *Log) Open(path, owner string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("--cache %s is not a plain file", path)
	}
	// A command may hold a password, and queries are made of the user's examples.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return fmt.Errorf("cannot use --cache %s: %w", path, errors.Unwrap(err))
	}
	l.file = file
	if err := l.load(cacheMark + owner + "\n"); err != nil {
		return errors.Join(fmt.Errorf("--cache %s %w", path, err), l.Close())
	}
	return nil
}

// load reads the file, and drops a last line that a killed run left half written.
func (l *Log) load(header string) error {
	lines := bufio.NewReader(l.file)
	start, _ := lines.Peek(len(cacheMark))
	if !strings.HasPrefix(cacheMark, string(start)) || len(start) > 0 && len(start) < len(cacheMark) {
		return errors.New("is not a cache, and is left as it is: name a new file")
	}
	for number := 1; ; number++ {
		line, err := lines.ReadString('\n')
		switch {
		case errors.Is(err, io.EOF):
			return l.resume(line != "", header)
		case err != nil:
			return fmt.Errorf("cannot be read: %w", err)
		case number == 1 && strings.TrimSpace(line) != strings.TrimSpace(header):
			return fmt.Errorf("has the answers of another teacher, %s: name a new file",
				strings.TrimSpace(line[len(cacheMark):]))
		case number > 1 && !l.loadEntry(line):
			return fmt.Errorf("is damaged at line %d: delete that line, or name a new file", number)
		}
		l.size += int64(len(line))
	}
}

func (l *Log) resume(torn bool, header string) (err error) {
	if torn {
		err = os.Truncate(l.file.Name(), l.size) // Windows cuts no file through a handle that appends.
	}
	if err == nil && l.size == 0 {
		l.size = int64(len(header))
		_, err = l.file.WriteString(header)
	}
	if err != nil {
		return fmt.Errorf("cannot be written: %w", err)
	}
	return nil
}

func (l *Log) loadEntry(line string) bool {
	first, second, _ := strings.Cut(strings.TrimSpace(line), "\t")
	query, errQuery := strconv.Unquote(first)
	answer, errAnswer := strconv.Unquote(second)
	if errQuery != nil || errAnswer != nil {
		return false
	}
	key := l.key(query)
	l.waiting[key] = append(l.waiting[key], strings.Clone(answer))
	return true
}

func (l *Log) key(query string) [sha256.Size]byte {
	if l.waiting == nil {
		l.waiting = map[[sha256.Size]byte][]string{}
	}
	return sha256.Sum256([]byte(query))
}

// take returns the next answer that is waiting for a query.
func (l *Log) take(query string) (answer string, found bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.waiting) == 0 {
		return "", false
	}
	key := l.key(query)
	answers := l.waiting[key]
	if len(answers) == 0 {
		return "", false
	}
	if l.waiting[key] = answers[1:]; len(answers) == 1 {
		delete(l.waiting, key)
	}
	l.replayed++
	return answers[0], true
}

// hold makes an answer that has been counted the next that is taken for its query.
func (l *Log) hold(query, answer string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	key := l.key(query)
	l.waiting[key] = append([]string{answer}, l.waiting[key]...)
	l.replayed--
}

// add records an answer from the program. It is one write, which outlives a kill of this process.
func (l *Log) add(query, answer string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.fresh++
	if l.file == nil {
		return nil
	}
	if _, err := l.file.WriteString(strconv.Quote(query) + "\t" + strconv.Quote(answer) + "\n"); err != nil {
		return fmt.Errorf("cannot keep the answer to %s: %w", word.Excerpt(query), err)
	}
	return nil
}

// void takes this run's answers out of the file, once they are known to be unsound.
func (l *Log) void() error {
	if l.file == nil {
		return nil
	}
	return os.Truncate(l.file.Name(), l.size)
}

// Queries returns how many answers the run has had, from the program or the file.
func (l *Log) Queries() int {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return max(l.fresh, l.fresh+l.replayed)
}

// Close closes the file, if there is one.
func (l *Log) Close() error {
	if l.file == nil {
		return nil
	}
	file := l.file
	l.file = nil
	return file.Close()
}
