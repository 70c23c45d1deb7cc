package pack

// Sentences are all the words that the rules write into logs, cards and memories. The English ones
// are in world/towns/default/sentences.toml, and a pack may reword or translate any.
type Sentences struct {
	// Words that go into the sentences below.
	And          Sentence `toml:"and"`
	Day          Sentence `toml:"day"`
	Days         Sentence `toml:"days"`
	Something    Sentence `toml:"something"`
	PlaceName    Sentence `toml:"place_name"`
	AtPlace      Sentence `toml:"at_place"`
	Outside      Sentence `toml:"outside"`
	Stranger     Sentence `toml:"stranger"`
	Acquaintance Sentence `toml:"acquaintance"`
	Friend       Sentence `toml:"friend"`
	CloseFriend  Sentence `toml:"close_friend"`
	BestFriend   Sentence `toml:"best_friend"`

	// What a card says that somebody is doing.
	ComingTo  Sentence `toml:"coming_to"`
	Sleeping  Sentence `toml:"sleeping"`
	Resting   Sentence `toml:"resting"`
	Eating    Sentence `toml:"eating"`
	Gathering Sentence `toml:"gathering"`
	Wandering Sentence `toml:"wandering"`
	Watching  Sentence `toml:"watching"`
	Working   Sentence `toml:"working"`
	Prowling  Sentence `toml:"prowling"`
	Tending   Sentence `toml:"tending"`
	Tinkering Sentence `toml:"tinkering"`
	Patrol    Sentence `toml:"patrol"`
	Following Sentence `toml:"following"`
	Seeking   Sentence `toml:"seeking"`
	Waiting   Sentence `toml:"waiting"`
	Drawn     Sentence `toml:"drawn"`
	Talking   Sentence `toml:"talking"`

	// What a lull says comes next.
	NextGathering   Sentence `toml:"next_gathering"`
	NextTrain       Sentence `toml:"next_train"`
	NextMeal        Sentence `toml:"next_meal"`
	NextReflections Sentence `toml:"next_reflections"`

	// The log.
	Opened         Sentence `toml:"opened"`
	Missed         Sentence `toml:"missed"`
	Arrived        Sentence `toml:"arrived"`
	Departed       Sentence `toml:"departed"`
	RungUp         Sentence `toml:"rung_up"`
	RungDown       Sentence `toml:"rung_down"`
	StopsFollowing Sentence `toml:"stops_following"`
	Occurs         Sentence `toml:"occurs"`
	Hears          Sentence `toml:"hears"`
	Overhears      Sentence `toml:"overhears"`
	TakesUp        Sentence `toml:"takes_up"`
	AllHeard       Sentence `toml:"all_heard"`
	RumorDied      Sentence `toml:"rumor_died"`
	Vigil          Sentence `toml:"vigil"`
	Ritual         Sentence `toml:"ritual"`
	RitualEnded    Sentence `toml:"ritual_ended"`
	Accepts        Sentence `toml:"accepts"`
	Declines       Sentence `toml:"declines"`
	Attends        Sentence `toml:"attends"`
	Promised       Sentence `toml:"promised"`
	Kept           Sentence `toml:"kept"`
	Broken         Sentence `toml:"broken"`
	NeitherCame    Sentence `toml:"neither_came"`

	// Memories.
	Saw       Sentence `toml:"saw"`
	Talked    Sentence `toml:"talked"`
	FellOut   Sentence `toml:"fell_out"`
	Said      Sentence `toml:"said"`
	ISaid     Sentence `toml:"i_said"`
	FollowUp  Sentence `toml:"follow_up"`
	MissedYou Sentence `toml:"missed_you"`
	Agreed    Sentence `toml:"agreed"`
	Gift      Sentence `toml:"gift"`
	Refused   Sentence `toml:"refused"`
	ToldMe    Sentence `toml:"told_me"`
	Overheard Sentence `toml:"overheard"`
	Stood     Sentence `toml:"stood"`
	Met       Sentence `toml:"met"`
	Attended  Sentence `toml:"attended"`
	Reason    Sentence `toml:"reason"`
	StoodUp   Sentence `toml:"stood_up"`
	Broke     Sentence `toml:"broke"`
	Followed  Sentence `toml:"followed"`
	Trailed   Sentence `toml:"trailed"`

	// A pair's landmarks.
	FirstTalk    Sentence `toml:"first_talk"`
	FirstGift    Sentence `toml:"first_gift"`
	FirstQuarrel Sentence `toml:"first_quarrel"`
	FirstKept    Sentence `toml:"first_kept"`
	TookTo       Sentence `toml:"took_to"`

	// Comings and goings, circles and couples.
	Somebody    Sentence `toml:"somebody"`
	Introduced  Sentence `toml:"introduced"`
	Boarding    Sentence `toml:"boarding"`
	Leaving     Sentence `toml:"leaving"`
	Comes       Sentence `toml:"comes"`
	Brings      Sentence `toml:"brings"`
	CallsOn     Sentence `toml:"calls_on"`
	Back        Sentence `toml:"back"`
	TrainIn     Sentence `toml:"train_in"`
	Passing     Sentence `toml:"passing"`
	OffTrain    Sentence `toml:"off_train"`
	ToSee       Sentence `toml:"to_see"`
	Along       Sentence `toml:"along"`
	Their       Sentence `toml:"their"`
	ForCircle   Sentence `toml:"for_circle"`
	CircleMeets Sentence `toml:"circle_meets"`
	CircleMet   Sentence `toml:"circle_met"`
	FarSpread   Sentence `toml:"far_spread"`
	Courting    Sentence `toml:"courting"`
	Partners    Sentence `toml:"partners"`
	Marry       Sentence `toml:"marry"`
	Parted      Sentence `toml:"parted"`

	// What lasts.
	SeeksOut    Sentence `toml:"seeks_out"`
	Gave        Sentence `toml:"gave"`
	Disputed    Sentence `toml:"disputed"`
	Named       Sentence `toml:"named"`
	Ruled       Sentence `toml:"ruled"`
	Rift        Sentence `toml:"rift"`
	FellOutOver Sentence `toml:"fell_out_over"`
	OverWaiting Sentence `toml:"over_waiting"`
	OverRumor   Sentence `toml:"over_rumor"`
	OverWords   Sentence `toml:"over_words"`
	Mended      Sentence `toml:"mended"`
	MadeUp      Sentence `toml:"made_up"`
	ByTalking   Sentence `toml:"by_talking"`
	ByTime      Sentence `toml:"by_time"`
	TookUp      Sentence `toml:"took_up"`
	Abides      Sentence `toml:"abides"`
	Custom      Sentence `toml:"custom"`
	FirstMet    Sentence `toml:"first_met"`
	LeftCustom  Sentence `toml:"left_custom"`
	Observed    Sentence `toml:"observed"`
	KeptCustom  Sentence `toml:"kept_custom"`
	Trusting    Sentence `toml:"trusting"`
	Guarded     Sentence `toml:"guarded"`
	Devout      Sentence `toml:"devout"`
	Doubting    Sentence `toml:"doubting"`
	Hopeful     Sentence `toml:"hopeful"`
	Gloomy      Sentence `toml:"gloomy"`
	Restless    Sentence `toml:"restless"`
	Settled     Sentence `toml:"settled"`

	// The sky.
	Spring    Sentence `toml:"spring"`
	Summer    Sentence `toml:"summer"`
	Autumn    Sentence `toml:"autumn"`
	Winter    Sentence `toml:"winter"`
	Wind      Sentence `toml:"wind"`
	Rain      Sentence `toml:"rain"`
	Storm     Sentence `toml:"storm"`
	Fog       Sentence `toml:"fog"`
	Snow      Sentence `toml:"snow"`
	FirstSky  Sentence `toml:"first_sky"`
	CaughtOut Sentence `toml:"caught_out"`

	// The stories.
	Harvest      Sentence `toml:"harvest"`
	Blight       Sentence `toml:"blight"`
	BenchApart   Sentence `toml:"bench_apart"`
	BenchWrong   Sentence `toml:"bench_wrong"`
	Clue         Sentence `toml:"clue"`
	NoLabel      Sentence `toml:"no_label"`
	Doors        Sentence `toml:"doors"`
	DoorsBefore  Sentence `toml:"doors_before"`
	Rule         Sentence `toml:"rule"`
	RuleLapses   Sentence `toml:"rule_lapses"`
	NameProposed Sentence `toml:"name_proposed"`
	NameSettled  Sentence `toml:"name_settled"`
	NameDropped  Sentence `toml:"name_dropped"`
	Unfinished   Sentence `toml:"unfinished"`
	Keepsake     Sentence `toml:"keepsake"`
	Era          Sentence `toml:"era"`
	EraQuestion  Sentence `toml:"era_question"`
}
