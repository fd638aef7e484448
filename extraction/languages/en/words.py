"""English words that endings and the dictionary do not settle. `tagger` explains the tags."""

from extraction.languages.common.wordlists import word_set, word_tags

TAGS = word_tags(
    {
        "D": """the said these those its their his her our your my whose any some all both no other others several many
            much more most few fewer less least various certain same own respective corresponding resultant additional
            aforesaid so-called aforementioned preceding previous foregoing following given desired predetermined
            particular first second third fourth fifth sixth seventh eighth ninth tenth last next latter former two
            three four five six seven eight nine ten eleven twelve fifteen twenty thirty fifty hundred thousand plural
            multiple numerous different""",
        "A": "a an each every another this one either neither",
        "O": "of",
        "T": "to",
        "P": """in on at by for from upon without throughout
            over above below beneath underneath about around across along alongside toward towards during
            after before behind beyond beside besides per than as like unlike versus near off out up down until since
            except despite according regarding concerning depending inside outside past""",
        "w": "with into onto within between among amongst through via under against",
        "H": "such",
        "f": "vitro vivo situ silico",
        "h": "means device unit member element portion apparatus mechanism agent method section circuit",
        "q": "normal diagonal potential liquid solid fluid minimum maximum light arsenic static ceramic plastic",
        "C": "and or nor but",
        "W": """wherein whereby that which who when whenever where whereas while whilst if unless whether because
            although though""",
        "R": "can cannot may might must shall should will would could it they we you he she 't 'll do does did please",
        "B": "is are was were be been being has have had become becomes became remain remains 're 've",
        "x": """further fig figs not also only then thus hence therefore thereby therein thereof thereon thereto
            therefrom therewith thereafter therebetween therethrough therefor herein hereinafter there here so very too
            again once twice always never often already still yet just even however otherwise instead rather together
            apart away back forth well how what why them us him me itself themselves yourself whom etc e.g i.e eg ie et
            al non none something anything nothing everything now soon later almost else ever perhaps moreover
            furthermore likewise don doesn isn aren won didn plurality accordance respect case-by-case whereupon
            today somewhat whatever ones alone""",
        "j": """forth aware able capable possible necessary available present responsive indicative representative equal
            greater smaller larger higher longer shorter better best suitable sufficient similar identical adjacent
            operable inclusive due true false useful likely only downstream upstream""",
        "a": """upper lower inner outer high low large small long short wide narrow thin thick soft hard hot cold new
            old main free flat dry wet rear deep heavy raw hollow parallel perpendicular opposite coaxial transverse
            planar linear circular annular tubular rectangular electric electrical mechanical optical magnetic axial
            radial lateral longitudinal vertical horizontal internal external central distal proximal elongate smooth
            rigid tight full empty simple common single double dual left right straight weak strong pure inert open
            close separate relative""",
        "e": """made held driven shown known taken written drawn chosen built bent sent kept fed led worn woven frozen
            broken hidden found bound seen done lost sold thrown grown spun laid met brought""",
        "V": "having using understood",
        "S": "set put cut input output",
        "G": """housing opening bearing coating casing winding wiring tubing bushing fitting spacing ceiling building
            lining packing cladding grating setting drawing encoding mapping warning padding coupling""",
        "n": """string spring ring wing thing cable table variable turntable vegetable crucible assembly supply family
            anomaly signal material metal terminal crystal interval animal pedal seal channel fabric logic traffic topic
            drive derivative additive adhesive polymer monomer member chamber layer number computer data series
            species bed seed speed infrared sled boundary library memory directory dictionary category factory
            trajectory accessory content current event agent client patient solvent component ingredient gradient
            coefficient plant implant coolant lubricant file profile future gear collar pillar calendar information""",
    }
)
# Never part of a term, in any form.
CLAIM_VERBS = word_set(
    """comprise include consist contain characterize characterise accord say describe disclose recite provide adapt
    configure arrange dispose define constitute allow enable permit correspond exist occur seem want let depend relate
    belong specify require arrive wish"""
)
# Mostly verbs. Their participles may still name things: receiving unit, extended portion.
VERBS = word_set(
    """accept accommodate achieve act activate add adjust apply assign attach avoid begin bring calculate carry cause
    choose come communicate compare compute connect consider convert convey cooperate create deliver derive detect
    determine differ emit enclose engage ensure enter establish exceed execute exert exhibit expose extend fail find
    follow generate get give go happen identify illustrate improve indicate inhibit insert install introduce involve
    keep know lie locate maintain make meet move need obtain operate perform prepare prevent produce protrude put reach
    read receive reduce refer remove replace represent retain retrieve rotate satisfy see select send serve show
    supply surround take tell transmit treat try undergo use utilize utilise increase decrease vary write abut penetrate
    decode encode compress modulate demodulate bind tend urge emulate raise return appear"""
)
SENTENCE_ADVERBS = word_set("typically specifically basically practically automatically periodically dramatically")
IDIOMS = """for (?:example|instance), in
    (?:addition|contrast|turn|particular|general|fact|advance|response|common|part), in order + to|that|for, by
    (?:means|way|virtue) + of, on the basis + of, in (?:case|terms|view|spite|favou?r|place) + of, in the
    (?:case|event|form|course|presence|absence) + of|that, in (?:relation|conjunction|combination|comparison) + to|with,
    with (?:regard|reference) + to, as a (?:result|whole), on the other hand, on behalf, of course, vice versa, for the
    (?:purpose|sake) + of, a (?:number|lot|variety) + of"""
_IRREGULAR = """axes:axis lenses:lens leaves:leaf halves:half shelves:shelf knives:knife teeth:tooth feet:foot
    media:medium indices:index matrices:matrix vertices:vertex analyses:analysis radii:radius nuclei:nucleus
    spectra:spectrum criteria:criterion bacteria:bacterium fungi:fungus phenomena:phenomenon mice:mouse men:man
    women:woman children:child antennae:antenna formulae:formula stimuli:stimulus foci:focus loci:locus gases:gas
    buses:bus apparatuses:apparatus dies:die caches:cache characteristics:characteristic plastics:plastic
    ceramics:ceramic maxima:maximum minima:minimum means:means series:series species:species news:news pliers:pliers
    scissors:scissors diabetes:diabetes lens:lens poles:pole goods:goods automata:automaton"""
SINGULARS = {plural: singular for plural, _, singular in (pair.partition(":") for pair in _IRREGULAR.split())}
