package rewriting

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/step"
)

const plurals = "city:cities baby:babies lady:ladies party:parties " +
	"day:days boy:boys key:keys cat:cats dog:dogs book:books"

func TestAFewPairsGiveWhatWasMeant(t *testing.T) {
	for _, c := range []struct{ name, sample, fresh string }{
		{"plurals", plurals, "puppy:puppies toy:toys pen:pens café:cafés"},
		{"one pair", "cat:cats", "dog:dogs"},
		{"no change", "cat:cat dog:dog", "hen:hen"},
		{
			"doubling",
			"run:running sit:sitting stop:stopping swim:swimming beg:begging " +
				"walk:walking jump:jumping sing:singing help:helping",
			"cut:cutting hop:hopping rob:robbing talk:talking lift:lifting",
		},
		{
			"a prefix that assimilates",
			"possible:impossible polite:impolite mature:immature legal:illegal logical:illogical regular:irregular " +
				"rational:irrational active:inactive direct:indirect secure:insecure formal:informal",
			"patient:impatient mortal:immortal literate:illiterate relevant:irrelevant valid:invalid",
		},
		{
			"a circumfix",
			"machen:gemacht sagen:gesagt spielen:gespielt kaufen:gekauft lernen:gelernt arbeiten:gearbeitet warten:gewartet",
			"fragen:gefragt retten:gerettet hören:gehört",
		},
		{
			"an infix",
			"sulat:sumulat basa:bumasa takbo:tumakbo lakad:lumakad kain:kumain bili:bumili",
			"tawag:tumawag punta:pumunta gising:gumising",
		},
		{
			"palatalisation",
			"kima:chima taki:tachi keto:cheto make:mache kasa:kasa toko:toko kumi:kumi naku:naku",
			"kiko:chiko sake:sache kata:kata kuki:kuchi",
		},
		{
			"another script",
			"мама:mama дом:dom кот:kot школа:shkola рука:ruka жук:zhuk вода:voda мир:mir нос:nos чай:chay",
			"душа:dusha кожа:kozha ручка:ruchka слон:slon",
		},
		{"empty inputs", "ε:s a:as ab:abs b:bs", "ba:bas"},
		{"empty outputs", "h:ε hh:ε ah:a ha:a bhb:bb ab:ab", "hbha:ba"},
		{
			"tags choose the ending",
			"walk:walked:V;PST jump:jumped:V;PST talk:talks:V;PRS;3;SG kick:kicks:V;PRS;3;SG",
			"kick:kicked:V;PST walk:walks:V;PRS;3;SG walk:walks:SG;3;PRS;V",
		},
		{
			"tag sets share a prefix",
			"soma:nilisoma:V;PST;1 pika:nilipika:V;PST;1 lala:nililala:V;PST;1 soma:nilisomani:V;PST;1;PL " +
				"pika:pika:V;IMP lala:lala:V;IMP soma:somani:V;IMP;PL",
			"cheza:nilichezani:V;PST;1;PL cheza:chezani:V;IMP;PL",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			expect(t, learned(pairs(c.sample), nil), pairs(c.sample+" "+c.fresh))
		})
	}
}

func TestRulesNameAClassAndCountTheirExamples(t *testing.T) {
	text := strings.Join(strings.Fields(written(learned(pairs(plurals), nil))), " ")
	if want := "y → ies / consonant _ # (4 examples) ∅ → s / _ # (6 examples)"; !strings.Contains(text, want) {
		t.Errorf("got %s, want %s", text, want)
	}
}

func exceptions(m *rewrite.Rules) (inputs []string) {
	for _, e := range m.Exceptions() {
		inputs = append(inputs, m.Alphabet().Format(e.In))
	}
	return inputs
}

func TestAnIrregularWordIsAnExceptionAndDoesNotSpread(t *testing.T) {
	m := learned(pairs(plurals+" pan:pans house:houses man:men mouse:mice"), nil)
	if got := exceptions(m); !slices.Equal(got, []string{"man", "mouse"}) {
		t.Errorf("the exceptions are %q in\n%s", got, written(m))
	}
	expect(t, m, pairs("man:men mouse:mice van:vans blouse:blouses"))
}

func TestSupportTurnsRareRulesIntoExceptions(t *testing.T) {
	lines := pairs(plurals + " hen:hens cow:cows box:boxes fox:foxes")
	expect(t, learned(lines, learn.Settings{"support": "2"}), pairs("tax:taxes fly:flies"))
	m := learned(lines, learn.Settings{"support": "3"})
	expect(t, m, pairs("box:boxes tax:taxs fly:flies"))
	if got := exceptions(m); !slices.Equal(got, []string{"box", "fox"}) {
		t.Errorf("the exceptions are %q in\n%s", got, written(m))
	}
}

// No verb in -cer is seen in the plural, but every plural is its singular with n for s.
func TestAnalogyFillsAGapInATable(t *testing.T) {
	lines := pairs("conocer:conozcas:V;SBJV;SG parecer:parezcas:V;SBJV;SG crecer:crezcas:V;SBJV;SG")
	for _, stem := range strings.Fields("com beb corr tem") {
		lines = append(lines, stem+"er\t"+stem+"as\tV;SBJV;SG", stem+"er\t"+stem+"an\tV;SBJV;PL")
	}
	expect(t, learned(lines, nil), pairs("conocer:conozcan:V;SBJV;PL ofrecer:ofrezcan:V;SBJV;PL vender:vendan:V;SBJV;PL"))
	expect(t, learned(lines, learn.Settings{"analogy": "false"}), pairs("conocer:conocan:V;SBJV;PL"))
}

// The reader refuses such a text, but a program can build the sample.
func TestTwoOutputsForOneInputAreRefused(t *testing.T) {
	sample := read(pairs("dream:dreamt walk:walked dreams:dreamed"))
	sample.Positive[2].Word = sample.Positive[0].Word
	_, err := Learner.Learn(learn.Task{Sample: sample})
	var failure *learn.Failure
	if !errors.As(err, &failure) || len(failure.Places) != 2 || !strings.Contains(err.Error(), "dream has two outputs") {
		t.Errorf("got %v", err)
	}
}

func TestATableKeepsTheShorterOfTwoVariants(t *testing.T) {
	m := learned(pairs("dream:dreamed:V;PST dream:dreamt:V;PST walk:walked:V;PST jump:jumped:V;PST"), nil)
	expect(t, m, pairs("dream:dreamt:V;PST talk:talked:V;PST"))
}

func TestHeldOutPairsAreCounted(t *testing.T) {
	sample := read(pairs("cat:cats dog:dogs hen:hens cow:cows pig:pigs ox:oxen"))
	result, want := sure(Learner.Learn(learn.Task{Sample: sample})), model.Property{Key: "predicted", Value: "5 of 6"}
	if !slices.Contains(result.Stats, want) || !result.Complete {
		t.Errorf("got %+v, want %v", result, want)
	}
}

func TestStepsShowAlignmentsAndWidening(t *testing.T) {
	var told []string
	sure(Learner.Learn(learn.Task{Sample: read(pairs(plurals)), Listen: func(s step.Step) {
		if told = append(told, s.Reason); s.Table != nil {
			for _, row := range s.Table().Rows {
				told = append(told, row.Cells...)
			}
		}
	}}))
	for _, want := range []string{"cit [y → ies]", "dog [∅ → s]", "widens it", "y → ies / consonant _ #. It covers 4."} {
		if text := strings.Join(told, "\n"); !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

func TestARunStopsWithItsBudget(t *testing.T) {
	lemmas := inventedWords(rand.New(rand.NewPCG(1, 1)), 100)
	sample := read(pairsOf(lemmas, func(w string) string { return w[1:] + w[:1] }))
	for _, limit := range []int64{1, 100, 1000} {
		_, err := Learner.Learn(learn.Task{Sample: sample, Budget: budget.New(limit, nil)})
		if !errors.Is(err, budget.ErrExhausted) {
			t.Errorf("a budget of %d gives %v", limit, err)
		}
	}
}

func TestAPairTooLongToAlignIsStillFitted(t *testing.T) {
	long := strings.Repeat("ta", 600)
	lines := pairs("cat:cats dog:dogs hen:hens o" + long + ":u" + long + "s")
	expect(t, learned(lines, nil), append(lines, "cot -> cots"))
}

func TestASuffixIsNotTakenForASpelling(t *testing.T) {
	var sample []string
	for _, start := range []string{"bo", "du", "me", "lo"} {
		for _, end := range strings.Fields("aa ai ak at ia ii ik it ka ki kk kt ta ti tk tt") {
			form := start + end
			if end == "aa" || end[1] == 't' {
				form += "ur"
			}
			sample = append(sample, pairLine(start+end, form))
		}
	}
	expect(t, learned(sample, nil), pairs("streaa:streaaur stik:stik kast:kastur"))
}
