//go:build tools

// Platform serves a stand-in course platform on loopback, and prints its address. That is
// at localhost, which to a browser is another site than a tool at 127.0.0.1.
//
// Usage:
//
//	platform moodle|canvas
//
// Its pages are /admin, /course?user=NAME&role=Instructor (or Learner) and /gradebook.
// POST /down and POST /up take it away and bring it back.
package main

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"os"

	"github.com/gramfold/gramfold/web/server/lti/ltitest"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 || os.Args[1] != string(ltitest.Moodle) && os.Args[1] != string(ltitest.Canvas) {
		log.Fatal("usage: platform moodle|canvas")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	address := fmt.Sprintf("http://localhost:%d", listener.Addr().(*net.TCPAddr).Port)
	fmt.Println(address)
	log.Fatal(http.Serve(listener, ltitest.New(ltitest.Habits(os.Args[1]), address, ltitest.NewKey())))
}
