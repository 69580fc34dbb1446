package timestamp

import "strings"

type role uint8

const (
	filler    role = iota
	monthName      // the value is its number
	halfDay        // the value is the hour that it starts at
	zoneName       // the value is its minutes ahead of UTC
)

type meaning struct {
	role  role
	value int
}

// words has what a stamp may hold beside numbers. Months are in English, German, French, Spanish and Dutch.
var words = func() map[string]meaning {
	words := map[string]meaning{}
	for m, names := range map[meaning]string{
		{filler, 0}: "T t at of de um à uhr st nd rd th 年 月 日 \u00a0 \u202f mon tue tues wed thu thur thurs fri sat sun " +
			"monday tuesday wednesday thursday friday saturday sunday",
		{halfDay, 0}:    "AM am a.m \u202fam \u00a0am",
		{halfDay, 12}:   "PM pm p.m \u202fpm \u00a0pm",
		{monthName, 1}:  "jan january januar janv janvier ene enero januari",
		{monthName, 2}:  "feb february februar févr février febrero februari",
		{monthName, 3}:  "mar march mär mrz märz mars marzo mrt maart",
		{monthName, 4}:  "apr april avr avril abr abril",
		{monthName, 5}:  "may mai mayo mei",
		{monthName, 6}:  "jun june juni juin junio",
		{monthName, 7}:  "jul july juli juil juillet julio",
		{monthName, 8}:  "aug august août ago agosto augustus",
		{monthName, 9}:  "sep sept september septembre septiembre",
		{monthName, 10}: "oct october okt oktober octobre octubre",
		{monthName, 11}: "nov november novembre noviembre",
		{monthName, 12}: "dec december dez dezember déc décembre dic diciembre",

		{zoneName, 0}: "Z z UTC utc ut gmt wet", {zoneName, 60}: "cet mez bst west", {zoneName, 120}: "cest mesz eet",
		{zoneName, 180}: "eest msk", {zoneName, 330}: "ist", {zoneName, 480}: "sgt hkt awst", {zoneName, 540}: "jst kst",
		{zoneName, 600}: "aest", {zoneName, 660}: "aedt", {zoneName, 720}: "nzst", {zoneName, 780}: "nzdt",
		{zoneName, -240}: "edt", {zoneName, -300}: "est cdt", {zoneName, -360}: "cst mdt", {zoneName, -420}: "mst pdt",
		{zoneName, -480}: "pst",
	} {
		for name := range strings.SplitSeq(names, " ") {
			words[name] = m
		}
	}
	return words
}()
