//go:build tools

// Command lecture measures how long the students of a class wait for their marks, on loopback.
//
//	lecture PROGRAM
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/web/server/class"
	"github.com/gramfold/gramfold/web/server/servertest"
)

const (
	students = 300
	window   = 10 * time.Second
)

// A scenario gives each student an answer to submit.
type scenario struct {
	name   string
	set    string
	answer func(student int) (place int, answer exercise.Answer)
	// costly students submit [costlyAnswer] first, and are not counted.
	costly int
}

const (
	automaton = `{"version": 2, "kind": "build", "target": {"format": "re", "text": "(a|b)*abb"}}`
	grammar   = `{"version": 2, "kind": "build", "target": {"format": "cfg", "text": "S -> a S b S | b S a S | ε"}}`
)

// costlyAnswer is right, but so ambiguous that it spends the whole budget.
func costlyAnswer() exercise.Answer {
	const copies = 30
	var rules strings.Builder
	for i := range copies {
		for j := range copies {
			fmt.Fprintf(&rules, "S%d -> a S%d b S%d | b S%[3]d a S%[2]d | ε\n", i, j, (i+j)%copies)
		}
	}
	return exercise.Answer{Format: "cfg", Text: rules.String()}
}

func oneOf(format string, texts ...string) func(int) (int, exercise.Answer) {
	return func(student int) (int, exercise.Answer) {
		return 0, exercise.Answer{Format: format, Text: texts[student%len(texts)]}
	}
}

// course has each student submit the solution of one exercise, as its author wrote it.
func course() (scenario, error) {
	text, err := os.ReadFile("static/course.json")
	if err != nil {
		return scenario{}, err
	}
	set, err := exercise.ReadSet(string(text))
	solutions := make([]exercise.Answer, len(set.Items))
	for i, e := range set.Items {
		review, err := exercise.Vet(budget.New(exercise.Work, nil), e)
		if err != nil {
			return scenario{}, err
		}
		solutions[i] = *review.Variants[0].Solution
	}
	return scenario{name: "The built-in course", set: string(text), answer: func(student int) (int, exercise.Answer) {
		return student % len(solutions), solutions[student%len(solutions)]
	}}, err
}

func main() {
	if err := run(os.Args[len(os.Args)-1]); err != nil {
		fmt.Fprintln(os.Stderr, "lecture:", err)
		os.Exit(2)
	}
}

func run(program string) error {
	mixed, err := course()
	if err != nil {
		return err
	}
	grammars := oneOf("cfg", "S -> a S b | b S a | S S | ε", "S -> a S b | b S a | ε", "S -> a S b S | b S a S | ε",
		"S -> a B | b A | ε\nA -> a S | b A A\nB -> b S | a B B", "S -> S S | a b | b a | ε")
	fmt.Print("\n| Answers | Median | 95th percentile | Slowest | Server's CPU |\n|---|---|---|---|---|\n")
	for _, s := range []scenario{
		{"Expressions", automaton, oneOf("re", "(a|b)*abb", "(a|b)*ab", "a*b*abb", "(a*b*)*abb"), 0},
		mixed,
		{"Context-free grammars", grammar, grammars, 0},
		{"The same, beside 1 costly answer", grammar, grammars, 1},
		{"The same, beside 20", grammar, grammars, 20},
	} {
		if err := s.measure(program); err != nil {
			return err
		}
	}
	return nil
}

func (s scenario) measure(program string) error {
	data, err := os.MkdirTemp("", "gramfold-class")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	p, err := servertest.Start(exec.Command(program, "serve", "--addr", "127.0.0.1:0", "--data", data))
	if err != nil {
		return err
	}
	waits, err := s.play(p.Host)
	if err = errors.Join(err, p.Stop(os.Interrupt)); err != nil {
		return err
	}
	slices.Sort(waits)
	at := func(percent int) int64 { return waits[(len(waits)-1)*percent/100].Milliseconds() }
	cpu := p.Cmd.ProcessState.UserTime() + p.Cmd.ProcessState.SystemTime()
	fmt.Printf("| %s | %d ms | %d ms | %d ms | %.1f s |\n", s.name, at(50), at(95), at(100), cpu.Seconds())
	return nil
}

func call[T any](h servertest.Host, method, path, key string, body any) (result T, err error) {
	text, _ := json.Marshal(body) // It is plain data.
	reply, err := h.Try(method, "api/classes"+path, string(text), "Authorization", "Bearer "+key)
	if err == nil && reply.Status != http.StatusOK {
		err = fmt.Errorf("status %d: %s", reply.Status, reply.Body)
	}
	if err != nil {
		return result, err
	}
	return result, json.Unmarshal([]byte(reply.Body), &result)
}

// play returns how long each student waited, from sending an answer to having its mark.
func (s scenario) play(h servertest.Host) ([]time.Duration, error) {
	made, err := call[class.Created](h, http.MethodPost, "", "", json.RawMessage(s.set))
	if err != nil {
		return nil, err
	}
	keys := make([]string, students+s.costly)
	for i := range keys {
		joined, err := call[class.Joined](h, http.MethodPost, "/"+made.ID+"/students", "",
			class.Joining{Name: fmt.Sprint("Student ", i)})
		if err != nil {
			return nil, err
		}
		keys[i] = joined.Key
	}
	work := func(place int) string { return fmt.Sprintf("/%s/work/%d", made.ID, place+1) }
	submit := func(key string, place int, answer exercise.Answer) (class.Progress, error) {
		return call[class.Progress](h, http.MethodPost, work(place)+"/answers", key, class.Submission{Answer: answer})
	}
	var group errgroup.Group
	for _, key := range keys[students:] {
		group.Go(func() error {
			_, err := submit(key, 0, costlyAnswer())
			return err
		})
	}
	waits, random := make([]time.Duration, students), rand.New(rand.NewPCG(1, 1))
	for i, key := range keys[:students] {
		due := time.Now().Add(time.Duration(random.Int64N(int64(window))))
		group.Go(func() error {
			time.Sleep(time.Until(due))
			place, answer := s.answer(i)
			p, err := submit(key, place, answer)
			for err == nil && p.Work.Pending {
				p, err = call[class.Progress](h, http.MethodGet, work(place), key, nil)
			}
			waits[i] = time.Since(due)
			if err == nil && p.Work.Mark.Unjudged {
				err = errors.New(p.Work.Mark.Summary)
			}
			return err
		})
	}
	return waits, group.Wait()
}
