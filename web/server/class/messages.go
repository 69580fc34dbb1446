package class

import (
	"time"

	"github.com/gramfold/gramfold/core/exercise"
)

// This file has the bodies of the routes. The page's types are generated from it.

// Created answers the making of a class.
type Created struct {
	ID      string `json:"id"`
	URL     string `json:"url"`     // for students to join by
	Teacher string `json:"teacher"` // is secret, and cannot be had again
}

// Rules are what a teacher may change about a class, apart from its set.
type Rules struct {
	Attempts int  `json:"attempts"` // for each exercise, or 0 for any number
	Locked   bool `json:"locked"`   // nobody else may join
	Closed   bool `json:"closed"`   // work can be read, but not changed
}

// A View is what a student may see of a class.
type View struct {
	Title string `json:"title"`
	Rules
	// Platform is set if students come from a course platform, and have no private links.
	Platform bool `json:"platform,omitempty"`
	// Student is the name of whoever asked, if they have joined.
	Student string `json:"student,omitempty"`
	// StudentID outlasts their keys, so that a browser sends what it has kept as no other student.
	StudentID string `json:"studentId,omitempty"`
	// Score is the student's for the whole set, if it has one.
	Score *int   `json:"score"`
	Items []Item `json:"items"`
}

// An Item is an exercise as one student has it.
type Item struct {
	// Slot names the exercise in routes, through any mending. Its id is not sent, since that may
	// be a hash of its target.
	Slot  int           `json:"slot"`
	Kind  exercise.Kind `json:"kind"`
	Title string        `json:"title"`
	// Posed is missing if there is a Fault, or if it has variants and nobody is named.
	Posed *exercise.Posed `json:"posed,omitempty"`
	Fault string          `json:"fault,omitempty"`
	Work  Work            `json:"work"`
}

// Work is what a student has done on one exercise.
type Work struct {
	Sketch
	Attempts int `json:"attempts"` // used so far
	// Answer is the one that counts: the last that was made. It has no Mark while that is Pending,
	// or if the exercise has a fault.
	Answer  *exercise.Answer `json:"answer,omitempty"`
	Mark    *exercise.Mark   `json:"mark,omitempty"`
	Pending bool             `json:"pending,omitempty"`
	// Queries and Replies are the log of a Discover exercise.
	Queries []exercise.Query `json:"queries,omitempty"`
	Replies []exercise.Reply `json:"replies,omitempty"`
}

// A Sketch is work that is not marked.
type Sketch struct {
	Draft *exercise.Answer `json:"draft,omitempty"`
	Hints int              `json:"hints,omitempty"` // how many are on show
}

// Progress answers a submission, a query, or a request for one exercise's work.
type Progress struct {
	Work  Work `json:"work"`
	Score *int `json:"score"` // as in a [View]
}

// Joining asks to join a class.
type Joining struct {
	Name string `json:"name"`
}

// Joined holds a student's key, and the private link that carries it.
type Joined struct {
	Key string `json:"key"`
	URL string `json:"url"`
}

// A Submission hands in an answer.
type Submission struct {
	// ID is the sender's own name for it, so that sending it again uses no second attempt.
	ID string `json:"id,omitempty"`
	// Age is how many milliseconds ago it was made, so that one kept offline replaces no later one.
	Age int64 `json:"age,omitempty"`
	// Answer's Queries are ignored: the server has the log.
	Answer exercise.Answer `json:"answer"`
}

// A Question is one query of a Discover exercise. Asking the same again costs nothing.
type Question struct {
	Query exercise.Query `json:"query"`
}

// Marks is the teacher's view of a class.
type Marks struct {
	Title string `json:"title"`
	Rules
	// URL is the students' link. A class in a course platform has none.
	URL string `json:"url,omitempty"`
	// Author is set if whoever asked may read and mend the set.
	Author    bool     `json:"author"`
	Exercises []Column `json:"exercises"`
	Students  []Row    `json:"students"` // by name
}

// A Column sums up an exercise.
type Column struct {
	Slot  int           `json:"slot"`
	Kind  exercise.Kind `json:"kind"`
	Title string        `json:"title"`
	// Mistakes has the commonest first.
	Mistakes []Mistake `json:"mistakes"`
}

// A Mistake is a string on which students' answers have been wrong.
type Mistake struct {
	Text     string `json:"text"`              // in the author's letters
	Accepted bool   `json:"accepted"`          // by the answers, and so not by the target
	Variant  int    `json:"variant,omitempty"` // from 1, if the exercise has several
	Students int    `json:"students"`
}

// A Row sums up a student.
type Row struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Score *int   `json:"score"`
	Cells []Cell `json:"cells"` // one for each column
	// Gradebook says why a course platform does not have the score yet.
	Gradebook string `json:"gradebook,omitempty"`
}

// A Cell has no score if there is no answer, or that is pending or could not be judged.
type Cell struct {
	Score    *int `json:"score"`
	Attempts int  `json:"attempts"`
	Pending  bool `json:"pending,omitempty"`
}

// A Script is all of one student's work, for the teacher.
type Script struct {
	Name  string  `json:"name"`
	Items []Sheet `json:"items"`
}

// A Sheet is one exercise of a [Script].
type Sheet struct {
	Item
	// History has the latest attempts, oldest first.
	History []Attempt `json:"history"`
}

// An Attempt is an answer with all of its feedback, of which the student may have seen less.
type Attempt struct {
	Received time.Time       `json:"received"`
	Answer   exercise.Answer `json:"answer"`
	Mark     *exercise.Mark  `json:"mark,omitempty"`
}
