//go:build unix

package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/gramfold/gramfold/web/server/servertest"
)

// limitedServer runs the server with a limit, in blocks of 512 bytes, on the size of its files.
func limitedServer(blocks, data string, flags ...string) *exec.Cmd {
	script := `ulimit -f "$0" && exec gramfold serve --addr 127.0.0.1:0 --data "$@"`
	return exec.Command("sh", append([]string{"-c", script, blocks, data}, flags...)...)
}

func start(t *testing.T, cmd *exec.Cmd) *servertest.Process {
	t.Helper()
	p, err := servertest.Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Stop(os.Kill) })
	return p
}

func startServer(t *testing.T, data string, flags ...string) *servertest.Process {
	t.Helper()
	return start(t, exec.Command("gramfold", append([]string{"serve", "--addr", "127.0.0.1:0", "--data", data},
		flags...)...))
}

func holds(t *testing.T, p *servertest.Process, links map[string]string) {
	t.Helper()
	for id, fragment := range links {
		if p.Get(t, http.StatusOK, "api/links/"+id).Body != fragment {
			t.Fatalf("link %s has changed", id)
		}
	}
}

// withPictures puts gramfold-draw where a server will find it.
func withPictures(t *testing.T) {
	t.Helper()
	programs := t.TempDir()
	if out, err := exec.Command("go", "build", "-o", programs, "../gramfold-draw").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	t.Setenv("PATH", programs+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

func TestServePassesTheSuite(t *testing.T) {
	withPictures(t)
	site := t.TempDir()
	err := os.CopyFS(site, fstest.MapFS{
		"index.html":           {Data: []byte(`<head><script src="assets/main.js"></script></head>`)},
		"assets/main.js":       {},
		"assets/1/engine.wasm": {},
	})
	if err != nil {
		t.Fatal(err)
	}
	servertest.Run(t, string(startServer(t, t.TempDir(), "--site", site).Host))
}

func TestServeWithoutThePageSaysHowToGetIt(t *testing.T) {
	p := startServer(t, t.TempDir())
	p.Get(t, http.StatusFound, "s/"+p.Store(t, servertest.Typed("re", "a")))
	body := p.Get(t, http.StatusNotFound, "").Body
	if err := p.Stop(os.Interrupt); err != nil || !strings.Contains(body, "./build.sh serve") ||
		!strings.Contains(p.Log, "./build.sh serve") {
		t.Errorf("the page is %q, the log %q and the error %v", body, p.Log, err)
	}
}

func TestKillingLosesNoAcknowledgedLink(t *testing.T) {
	data, acknowledged := t.TempDir(), map[string]string{}
	var next atomic.Int64
	for round := range 5 {
		p := startServer(t, data)
		var lock sync.Mutex
		var writers sync.WaitGroup
		enough := len(acknowledged) + 40 + 13*round
		for range 16 {
			writers.Go(func() {
				for {
					n := int(next.Add(1))
					fragment := servertest.Numbered(n, n%7*3000)
					id, err := p.Shorten(fragment)
					if err != nil {
						return
					}
					lock.Lock()
					acknowledged[id] = fragment
					if len(acknowledged) == enough {
						time.AfterFunc(time.Duration(3*round)*time.Millisecond, func() { _ = p.Cmd.Process.Kill() })
					}
					lock.Unlock()
				}
			})
		}
		writers.Wait()
		_ = p.Stop(os.Kill)
		if len(acknowledged) < enough {
			t.Fatalf("writes failed before the kill: %s", p.Log)
		}
	}
	holds(t, startServer(t, data), acknowledged)
}

func TestAFullDiskIsAnError(t *testing.T) {
	data, acknowledged := t.TempDir(), map[string]string{}
	if _, err := servertest.Start(limitedServer("8", data)); err == nil {
		t.Fatal("the server started with no room for its store")
	}
	p := start(t, limitedServer("1024", data))
	var fragment string
	for n := range 100 {
		fragment = servertest.Numbered(n, 20_000)
		id, err := p.Shorten(fragment)
		if err != nil {
			break
		}
		acknowledged[id] = fragment
	}
	refusal := p.Post(t, http.StatusInsufficientStorage, fragment).Field("error")
	if len(acknowledged) == 0 || !strings.Contains(refusal, "could not store") || strings.Contains(refusal, data) {
		t.Errorf("after %d links: %q", len(acknowledged), refusal)
	}
	holds(t, p, acknowledged)
	if err := p.Stop(syscall.SIGTERM); err != nil || !strings.Contains(p.Log, "file too large") {
		t.Errorf("the log is %q and the error %v", p.Log, err)
	}
	p = startServer(t, data)
	holds(t, p, acknowledged)
	p.Post(t, http.StatusOK, fragment)
}

func TestStoppingFinishesTheRequestInHand(t *testing.T) {
	p, fragment := startServer(t, t.TempDir()), servertest.Numbered(0, 100)
	address := strings.Trim(strings.TrimPrefix(string(p.Host), "http:"), "/")
	connection, err := net.Dial("tcp", address)
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	replies := bufio.NewReader(connection)
	exchange := func(text string, status int) {
		fmt.Fprint(connection, text)
		reply, err := http.ReadResponse(replies, nil)
		if err != nil || reply.StatusCode != status {
			t.Fatalf("got %v, error %v; want status %d", reply, err, status)
		}
		_ = reply.Body.Close()
	}
	exchange(fmt.Sprintf("POST /api/links HTTP/1.1\r\nHost: %s\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n",
		address, len(fragment)), http.StatusContinue)
	stopped := make(chan error)
	go func() { stopped <- p.Stop(syscall.SIGTERM) }()
	for err == nil {
		_, err = p.Try(http.MethodGet, "", "")
	}
	exchange(fragment, http.StatusOK)
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}
