//go:build unix

package operator

import (
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /echo", func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) })
	mux.HandleFunc("GET /text", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "refused", http.StatusConflict)
	})
	mux.HandleFunc("GET /json", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, `{"error": "refused"}`, http.StatusConflict)
	})
	return mux
}

func converse(t *testing.T, c Client) {
	t.Helper()
	var got string
	if err := c.Call(http.MethodPost, "/echo", "hello", &got); err != nil || got != "hello" {
		t.Errorf("got %q, error %v", got, err)
	}
	for _, path := range []string{"/text", "/json"} {
		if err := c.Call(http.MethodGet, path, nil, nil); err == nil || err.Error() != "refused" {
			t.Errorf("%s gave %v", path, err)
		}
	}
}

func TestInProcess(t *testing.T) { converse(t, InProcess(routes())) }

func TestTheSocketIsPrivateAtAnyPath(t *testing.T) {
	for _, name := range []string{"d", "@d", strings.Repeat("long", 60)} {
		t.Chdir(t.TempDir())
		folder := filepath.Join(name, socketFolder)
		if err := os.MkdirAll(folder, 0o777); err != nil {
			t.Fatal(err)
		}
		l, err := Listen(name)
		if err != nil {
			t.Fatal(err)
		}
		go func() { _ = http.Serve(l, routes()) }()
		c, err := Connect(name)
		if err != nil {
			t.Fatal(err)
		}
		converse(t, c)
		if info, err := os.Stat(folder); err != nil || info.Mode().Perm() != 0o700 {
			t.Errorf("the folder is %v, error %v", info, err)
		}
		during, _ := os.ReadDir(folder)
		_ = l.Close()
		after, _ := os.ReadDir(folder)
		if _, err := Connect(name); err == nil || len(during) != 1 || len(after) != 0 {
			t.Errorf("the folder held %v and then %v, and connecting gave %v", during, after, err)
		}
	}
}
