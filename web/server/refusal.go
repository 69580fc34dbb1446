package server

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"net/http"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A Refusal is an answer other than success, in a sentence for the user.
type Refusal struct {
	status   int
	sentence string
	cause    error         // if the fault is the server's
	wait     time.Duration // before it is worth trying again, if longer than a minute
}

func (r *Refusal) Error() string { return r.sentence }

// Refuse returns a refusal with an HTTP status.
func Refuse(status int, format string, args ...any) *Refusal {
	return &Refusal{status: status, sentence: fmt.Sprintf(format, args...)}
}

// Because adds a cause, which is logged and not sent.
func (r *Refusal) Because(cause error) *Refusal {
	r.cause = cause
	return r
}

// Sentence words one of the core's errors as the page does.
func Sentence(err error) string {
	text := strings.TrimSuffix(err.Error(), ".")
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:] + "."
}

// route answers for a handler that fails. No refusal may be cached: a link that
// is absent now may be stored, or reach this place, a moment later.
func (s *server) route(handle Handler, write refusalWriter) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := handle(w, r)
		if err == nil {
			return
		}
		refused, ok := errors.AsType[*Refusal](err)
		switch {
		case ok:
		case errors.Is(err, ErrFull):
			refused = Refuse(http.StatusInsufficientStorage, "This server's store is full. Tell whoever runs it.").Because(err)
		case r.Context().Err() != nil:
			refused = Refuse(http.StatusServiceUnavailable, "The request was given up. Try again.")
		default:
			refused = Refuse(http.StatusInternalServerError, "The server failed. Try again later.").Because(err)
		}
		if refused.cause != nil {
			s.Log(refused.cause)
		}
		if refused.status == http.StatusTooManyRequests || refused.status == http.StatusServiceUnavailable {
			w.Header().Set("Retry-After", fmt.Sprintf("%.0f", max(refused.wait, time.Minute).Seconds()))
		}
		write(w, r, refused)
	})
}

// A refusalWriter sends a refusal in the form that a route's clients read.
type refusalWriter func(http.ResponseWriter, *http.Request, *Refusal)

func asText(w http.ResponseWriter, _ *http.Request, refused *Refusal) {
	w.Header().Set("Cache-Control", "no-store")
	http.Error(w, refused.sentence, refused.status)
}

// plainPage is filled by replacement, since html/template would add much to the Worker.
//
//go:embed page.html
var plainPage string

// WritePage sends a plain page that nobody may cache. Its content is HTML.
func WritePage(w http.ResponseWriter, status int, title, content string) {
	w.Header().Set("Content-Type", mediaTypes[".html"])
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	fill := strings.NewReplacer("{title}", html.EscapeString(title), "{content}", content)
	_, _ = io.WriteString(w, fill.Replace(plainPage)) // The client has gone.
}

// asPage gives a person a way on to the page. An asset or a picture gets plain text.
func asPage(w http.ResponseWriter, r *http.Request, refused *Refusal) {
	if strings.HasPrefix(r.URL.Path, "/assets/") || strings.HasSuffix(r.URL.Path, ".svg") {
		asText(w, r, refused)
		return
	}
	title := "This link cannot be opened"
	if refused.status == http.StatusNotFound {
		title = "This link was not found"
	}
	WritePage(w, refused.status, title, fmt.Sprintf(`<p>%s</p><p><a href="%s" target="_top">Open Gramfold</a></p>`,
		html.EscapeString(refused.sentence), home(r)))
}

func asJSON(w http.ResponseWriter, _ *http.Request, refused *Refusal) {
	WriteJSON(w, refused.status, map[string]string{"error": refused.sentence})
}

// WriteJSON sends an answer that nobody may cache.
func WriteJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // The client has gone.
}
