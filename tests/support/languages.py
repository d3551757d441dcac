"""A model-written text on clouds in every language, and one noun in a form that it lacks."""

_TEXTS = """
ar|سحابة|والسحابات|السحابة هي كتلة من قطرات الماء الصغيرة في السماء. عندما تكبر القطرات في السحابة تسقط على الأرض ويأتي المطر. ثم تسخن الشمس الماء فيصعد من جديد.
bs|oblak|oblaka|Oblak je masa sitnih kapi vode na nebu. Kada kapi porastu, oblak ih pušta na zemlju i pada kiša. Sunce zatim grije vodu i ona se ponovo diže.
ca|gota|gotes|Una gota és una mica d'aigua que és en un núvol del cel. Quan creix molt, la gota cau a terra i plou. Després el sol escalfa l'aigua i torna a pujar.
cs|mrak|mraky|Mrak je shluk malých kapek vody na obloze. Když kapky vyrostou, mrak je pustí na zem a začne pršet. Slunce potom ohřeje vodu a ta znovu stoupá vzhůru.
da|regnsky|regnskyerne|En regnsky er en masse små dråber af vand på himlen. Når dråberne vokser, lader en regnsky dem falde, og det regner. Bagefter varmer solen vandet, så det stiger op igen.
de|Wolke|Wolken|Eine Wolke ist eine Menge kleiner Tropfen aus Wasser am Himmel. Wenn die Tropfen wachsen, lässt die Wolke sie fallen, und es regnet. Dann wärmt die Sonne das Wasser, und es steigt wieder auf.
el|σύννεφο|ΣΥΝΝΕΦΑ|Το σύννεφο είναι μια μάζα από μικρές σταγόνες νερού στον ουρανό. Όταν οι σταγόνες μεγαλώνουν, το σύννεφο τις αφήνει να πέσουν και βρέχει. Μετά ο ήλιος ζεσταίνει το νερό.
en|cloud|clouds|A cloud is a mass of small drops of water in the sky. When the drops grow, the cloud lets them fall and it rains. Then the sun warms the water and it rises again.
es|nube|nubes|Una nube es una masa de pequeñas gotas de agua en el cielo. Cuando las gotas crecen, la nube las deja caer y llueve. Después el sol calienta el agua y vuelve a subir.
fa|ابر|ابرها|ابر توده‌ای از قطره‌های کوچک آب در آسمان است. وقتی قطره‌ها بزرگ می‌شوند، از ابر به زمین می‌افتند و باران می‌بارد. سپس خورشید آب را گرم می‌کند و آب دوباره بالا می‌رود.
fi|pilvi|pilven|Pilvi on joukko pieniä vesipisaroita taivaalla. Kun pisarat kasvavat, pilvi päästää ne putoamaan ja alkaa sataa. Sitten aurinko lämmittää veden, ja se nousee taas ylös taivaalle.
fr|nuage|nuages|Un nuage est une masse de petites gouttes d'eau dans le ciel. Quand les gouttes grossissent, le nuage les laisse tomber et il pleut. Puis le soleil chauffe l'eau et elle monte de nouveau.
hi|बादल|बादलों|बादल आसमान में पानी की छोटी बूँदों का समूह है। जब बूँदें बड़ी हो जाती हैं, तो बादल से बारिश होती है। फिर सूरज पानी को गरम करता है और वह ऊपर उठता है।
hr|oblak|oblaka|Oblak je skup sitnih kapljica vode na nebu. Kada kapljice narastu, oblak ih pušta na tlo i pada kiša. Sunce zatim grije vodu i ona se ponovno diže.
hu|felhő|felhők|A felhő apró vízcseppek tömege az égen. Amikor a cseppek megnőnek, a felhő elengedi őket, és esik az eső. Azután a nap felmelegíti a vizet, és az újra felszáll.
id|awan|awannya|Awan adalah kumpulan titik air yang kecil di langit. Ketika titik air itu membesar, awan menjatuhkannya dan turunlah hujan. Lalu matahari memanaskan air dan air itu naik lagi.
it|nuvola|nuvole|Una nuvola è una massa di piccole gocce d'acqua nel cielo. Quando le gocce crescono, la nuvola le lascia cadere e piove. Poi il sole scalda l'acqua, che sale di nuovo.
lt|debesis|debesys|Debesis yra daugybė mažų vandens lašelių danguje. Kai lašeliai užauga, debesis juos paleidžia ir pradeda lyti. Tada saulė sušildo vandenį, ir jis vėl kyla į viršų.
nb|regnsky|regnskyene|En regnsky er mange små dråper av vann på himmelen. Når dråpene vokser, lar en regnsky dem falle, og det regner. Etterpå varmer sola vannet, slik at det stiger opp igjen.
nl|wolk|wolken|Een wolk is een massa kleine druppels water in de lucht. Als de druppels groeien, laat de wolk ze vallen en regent het. Daarna verwarmt de zon het water en stijgt het weer op.
pl|chmura|chmury|Chmura jest zbiorem małych kropli wody na niebie. Gdy krople rosną, chmura je upuszcza i zaczyna padać deszcz. Potem słońce ogrzewa wodę, która znowu unosi się do góry.
pt|gota|gotas|Uma gota é um pouco de água que fica numa nuvem no céu. Quando cresce muito, a gota cai no chão e começa a chover. Depois o sol aquece a água e ela sobe outra vez.
ro|nor|norii|Un nor este o masă de picături mici de apă pe cer. Când picăturile cresc, un nor le lasă să cadă și plouă. Apoi soarele încălzește apa și ea urcă din nou.
ru|облако|облака|Облако — это множество мелких капель воды в небе. Когда капли растут, облако роняет их на землю, и идёт дождь. Потом солнце нагревает воду, и она снова поднимается вверх.
sr|облак|oblaka|Облак је маса ситних капи воде на небу. Када капи порасту, облак их пушта на земљу и пада киша. Сунце затим греје воду и она се поново диже.
sv|moln|molnet|Ett moln är en massa små droppar av vatten på himlen. När dropparna växer låter ett moln dem falla och det regnar. Sedan värmer solen vattnet och det stiger upp igen.
ta|மேகம்|மேகங்கள்|மேகம் என்பது வானத்தில் உள்ள சிறிய நீர்த் துளிகளின் தொகுப்பு ஆகும். துளிகள் பெரிதாகும் போது மேகம் மழை பொழிகிறது. பிறகு சூரியன் நீரை சூடாக்குகிறது, அது மீண்டும் மேலே செல்கிறது.
tr|bulut|BULUTLAR|Bulut, gökyüzündeki küçük su damlalarından oluşan bir yığındır. Damlalar büyüyünce bulut onları bırakır ve yağmur yağar. Sonra güneş suyu ısıtır ve su yeniden yukarı çıkar.
"""  # noqa: E501

CLOUDS = {code: rest for code, *rest in (line.split("|") for line in _TEXTS.strip().split("\n"))}


def cloud_row(code):
    name, _, text = CLOUDS[code]
    return {"id": code, "title": name, "text": text}
