#include "app/reference/manual.h"
#include "tests/ui/driver.h"

#include <QDirIterator>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBrowser>

using testing::Driver;

class HelpTest : public QObject {
    Q_OBJECT

private slots:
    void everyPageIsListedAndHasATitle()
    {
        QStringList files;
        for (QDirIterator each(app::kManualFolder, {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
             each.hasNext();) {
            files << each.next().mid(app::kManualFolder.size());
        }
        QVERIFY(files.size() > 10);
        for (const app::ManualPage& page : app::manual()) {
            QVERIFY2(files.removeOne(page.path) && page.markdown.startsWith("# "), qPrintable(page.path));
        }
        QCOMPARE(files, QStringList());
    }

    void aPictureTakesThePlaceOfItsBlank()
    {
        const testing::Driver user;
        user.click("help");
        const QTextDocument* page = user.one<QTextBrowser>("helpText")->document();
        const auto shown = [&] {
            return page->resource(QTextDocument::ImageResource, QUrl("today.png")).value<QPixmap>().toImage();
        };
        const QImage first = shown();
        QTRY_VERIFY(shown().convertToFormat(QImage::Format_Indexed8).colorCount() > 1);
        QCOMPARE(shown().size(), first.size());
        VERIFY_NEAR(1.0 * first.width() / first.height(), 1280.0 / 800, 0.01);
    }

    void everyLinkAndPictureWorksOffline()
    {
        const QRegularExpression link("(?:href|src)=\"(?!https?:)([^\"]*)\"");
        int count = 0;
        for (const app::ManualPage& page : app::manual()) {
            for (const QRegularExpressionMatch& found : link.globalMatch(page.html())) {
                const QUrl target = QUrl("qrc" + app::kManualFolder + page.path).resolved(found.captured(1));
                QFile file(':' + target.path());
                QVERIFY2(file.open(QIODevice::ReadOnly), qPrintable(page.path + ": " + found.captured(1)));
                QVERIFY2(!target.hasFragment() || app::ManualPage{.markdown = file.readAll()}.html().contains(
                                                      "name=\"" + target.fragment() + '"'),
                         qPrintable(page.path + ": " + found.captured(1)));
                ++count;
            }
        }
        QVERIFY(count > 30);
    }

    void opensOnTheScreensPageAndFollowsLinks()
    {
        const Driver user;
        user.click("showLab");
        Driver::press(Qt::Key_F1);
        auto* text = user.one<QTextBrowser>("helpText");
        QVERIFY(text->toPlainText().startsWith("The lab"));
        emit text->anchorClicked(QUrl("simulation/serving.md#workload-files"));
        QCOMPARE(user.one<QListWidget>("helpPages")->currentItem()->text(), "Serving simulation");
        QVERIFY(text->verticalScrollBar()->value() > 0);
        emit text->anchorClicked(QUrl("../lab.md"));
        QVERIFY(text->toPlainText().startsWith("The lab"));
    }

    void searchLeadsToTheWord()
    {
        const Driver user;
        user.click("help");
        user.type("helpSearch", "smartscreen");
        auto* text = user.one<QTextBrowser>("helpText");
        QVERIFY(text->toPlainText().startsWith("Installing"));
        QCOMPARE(text->textCursor().selectedText(), "SmartScreen");
        user.type("helpSearch", "<b>zebra</b>");
        VERIFY_CONTAINS(text->toPlainText(), "Try fewer");
    }
};

QTEST_MAIN(HelpTest)
#include "help_test.moc"
