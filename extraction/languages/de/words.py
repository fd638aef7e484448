"""German words that endings and the dictionary do not settle. `european` explains the tags."""

from extraction.languages.common.wordlists import word_set, word_tags

TAGS = word_tags(
    {
        "D": """der die das dem den des ein eine einem einen einer eines dessen deren kein sein ihr zwei drei vier
            fünf sechs sieben acht neun zehn alle allen aller alles jede jedem jeden jeder jedes""",
        "P": """an am ans auf aus außer bei beim bis durch entlang für gegen gegenüber gemäß gemäss hinter in im ins
            innerhalb außerhalb oberhalb unterhalb mit mithilfe mittels nach neben ohne pro seit über um unter von vom
            vor während wegen zum zur zwischen bezüglich aufgrund anhand als wie je""",
        "C": "und oder sowie bzw beziehungsweise aber sondern",
        "x": """zu dass daß wobei worin wenn falls weil ob damit sodass so dadurch dabei daran darauf daraus darin davon
            dazu daher dann nicht nur auch noch sich es er sie wir man ist sind war waren wird werden wurde wurden kann
            können soll sollen muss müssen hat haben mindestens wenigstens zumindest höchstens etwa jeweils ferner
            weiter weiterhin außerdem zudem insbesondere vorzugsweise beispielsweise sehr mehr weniger hier hierbei nun
            wo wodurch indem nachdem bevor bereits selbst ihnen ihm somit jedoch daneben dagegen schließlich zunächst
            usw etc ggf gegebenenfalls wesentlichen folgendes hierin nachstehend nachfolgend vielzahl mehrzahl bezug
            fig""",
    }
)
# These take an adjective's endings, but never belong to a term.
DETERMINER_STEMS = word_set(
    """dies jen solch welch kein sein ihr unser beid mehrer einig manch viel ander weiter erst zweit dritt viert fünft
    sechst siebt letzt nächst genannt besagt erwähnt obig jeweilig entsprechend vorhergehend vorangehend vorstehend
    vorig folgend vorherig vorausgehend vorangegangen vorgenannt vorliegend erfindungsgemäß bestimmt vorbestimmt
    vorgegeben gewünscht gleich selb derselb demselb denselb dieselb dasselb desselb verschieden unterschiedlich
    sämtlich zusätzlich einzig irgendein zugehörig beliebig angeordnet ausgebildet vorgesehen erhalten verwendet
    gebildet befindlich bestehend enthaltend umfassend aufweisend liegend beschrieben dargestellt gezeigt bevorzugt
    geeignet angegeben betreffend bisherig enthalten bekannt derjenig demjenig denjenig diejenig dasjenig desjenig
    derartig jeglich gesamt versehen resultierend ausgewählt definiert ausgestattet eingerichtet verbunden benötigt
    erforderlich vorhanden aufgeführt offenbart umfassend oben obengenannt"""
)
IDIOMS = """in Abhängigkeit, mit Hilfe, auf Grund, zum Beispiel, in der Lage, im Falle? + de[rs]|eine[rs]|von, in Form +
    de[rs]|eine[rs]|von, unter Verwendung, auf (?:der )?(?:Basis|Grundlage) + de[rs]|eine[rs]|von, in Reaktion + auf,
    als Reaktion + auf, im Vergleich, im Hinblick, in der Regel, zur Verfügung, im Allgemeinen, in Bezug, im
    Folgenden"""
_IRREGULAR = """Daten:Daten Nuten:Nut Kosten:Kosten Wagen:Wagen Spalte:Spalt Spalts:Spalt Zähnen:Zahn Stifte:Stift
    Teilen:Teil Medien:Medium Achsen:Achse Basen:Base Linsen:Linse Kerne:Kern Bolzens:Bolzen Ringen:Ring
    Zeichen:Zeichen Nocken:Nocken Typen:Typ Polen:Pol Armen:Arm Körnern:Korn Schnitten:Schnitt Zwecken:Zweck
    Bremsen:Bremse Weisen:Weise Additive:Additiv Additiven:Additiv Wellen:Welle Schleifen:Schleife Leisten:Leiste"""
SINGULARS = {plural: singular for plural, _, singular in (pair.partition(":") for pair in _IRREGULAR.split())}

FEMININE_ENDINGS = ("heit", "keit", "tion", "sion", "tät", "daten", "kosten")
# The dictionary has no genders. A noun without a genitive in -s is feminine, and most others are masculine.
GENDER_BY_HEAD = word_tags(
    {
        "es": """chen lein ment um at ol id in yl polymer monomer mittel material signal system ventil gerät teil rad
            rohr band blatt blech bild feld glied gas glas harz holz gramm kabel problem phänomen partikel gras lager
            licht loch maß metall modul muster netz öl papier profil programm protein pulver salz seil stück substrat
            verfahren wasser werk zeug zeichen ende gehäuse getriebe gewinde gewicht verhältnis ergebnis ereignis
            verzeichnis volumen fenster gitter modell objekt produkt paar paket pedal polster potential potenzial
            prinzip relais segment spiel symbol tuch wort ziel atom molekül enzym gen futter dach haus auge bein bett
            blut brett buch eisen fach fett gut haar horn jahr joch kissen kleid korn kreuz kupfer leder messer mikrofon
            telefon niveau ritzel schiff schloss sieb silber spektrum tor vlies wachs zimmer anion kation register
            raster pixel bit byte display terminal intervall kapitel diagramm schema plasma prisma format scharnier lot
            virus gel labyrinth fluid ufer feuer ruder segel siegel bündel becken than ylen pren oxan silan ion silikon
            nitril amin organ propan butan pentan hexan heptan octan decan furan dien alken keton aceton acetal isomer
            elastomer oligomer dimer chlor brom fluor chrom mangan titan uran cyan selen tellur tantal antimon bismut
            kobalt gold zinn zink blei messing ammoniak mineral porzellan nylon elektron proton neutron photon hormon
            interferon codon analogon sorbens detergens oxidans reagens karzinom sarkom melanom lymphom syndrom symptom
            genom liposom chromosom trauma asthma aroma klima thema gewebe gesicht rechteck dreieck sechseck gelenk herz
            hirn tier insekt fleisch mehl brot stroh skelett nis merkmal protokoll menü gespräch angebot gebot gebiet
            recht gericht gesetz projekt subjekt konstrukt konzept rezept skript dokument attribut archiv motiv objektiv
            stativ additiv präservativ eck deck leck gerüst bad reservoir pellet tablett etikett parkett gleis fass
            geschoss kalb verdeck regal portal lineal areal original label möbel pendel viertel drittel fell gestell
            lamm polygon oval skop theater pflaster kaliber alter manöver labor formular exemplar detail textil video
            audio studio radio kino büro konto auto kommando echo risiko szenario intervall prozent patent äquivalent
            volt watt geld land kind hemd pferd schild board layout limit ticket internet ethernet timing training
            routing recycling streaming design handy etui milieu plateau eiweiß spektrometer thermometer barometer
            manometer mikrometer potentiometer interferometer gewölbe gemisch geräusch gefäß geflecht""",
        "er": """einlass auslass fluss schluss strom raum baum saum schaum apparat automat draht rahmen kolben bolzen
            zapfen boden wagen reifen streifen haken bogen faden ofen kasten nocken riemen stutzen schlitten balken
            tropfen rücken knoten schaden graben stopfen pfosten lappen brunnen anteil vorteil nachteil bestandteil
            sprung schwung ursprung plan zahn kran ton stein eimer hammer gedanke name buchstabe kunde patient mensch
            gradient koeffizient quadrant radius modus zyklus prozess gehalt gegenstand geruch gewinn gebrauch geber
            grad pfad motor sensor faktor aktor rotor stator ator ektor istor substituent ligand status mus stand rand
            kristall kanal polyester alkohol schalter halter behälter falter spalter lader zweck fleck pol code kode
            becher fächer beutel kegel kuchen knochen rechen flecken pfropfen ballen barren batzen klumpen kragen magen
            regen samen spaten schatten stollen posten nutzen durchmesser halbmesser extruder header taster adapter
            exzenter schaft glanz kranz schwanz satellit planet plast sinus terminus tubulus fokus typus pin wein schein
            termin urin spin verband aufwand einwand held mann schnee klee kaffee käse insasse experte
            funke wille cache körperteil bruchteil großteil vorrat salat staat beton karton kompass schuss riss biss
            genuss anlass zuwachs kontakt graph rekord herd akku bus laser""",
        "e": """ung ur ik ie enz anz nummer kammer klammer bahn feder faser schicht wand zahl kraft last luft nut form
            zeit achse basis matrix kamera mutter schulter dauer leiste gabel kugel nadel trommel spindel formel regel
            blende spende legende sekunde lauge mitte gerade ware geschichte antwort arbeit pflicht sicht kunft geburt
            skala mail app cloud bibliothek saat naht fahrt haut wende pipeline website kapsel schaufel schüssel tafel
            insel wurzel achsel fessel sichel klingel windel ampel zwiebel kurbel ader leber mauer ziffer eigenschaft
            gemeinschaft landschaft wirtschaft wissenschaft ansicht aufsicht absicht flamme decke tablette watte herde
            lokomotive erlaubnis kenntnis oxidase erase ease genase lipase kinase ylase atase""",
    }
)
SHORT_SUFFIXES = word_set("um at ol id in yl ung ur ik ie enz anz rad gas öl nut mus nis")
# These also end nouns of another gender: Eigenschaft, Kleber.
ONLY_AS_WORDS = word_set("schaft ader leber insel alter rechen wein lamm tier windel biss sicht")
